"""Fits each case with the installed libraries, and records its files and the library's own answers.

    python test/reference/libraries/record.py NAME    # writes test/data/libraries/NAME

docs/other-models.md gives the environments.
"""

import gzip
import json
import pickle
import shutil
import sys
import warnings
from pathlib import Path

import joblib
import lightgbm as lgb
import numpy as np
import pandas as pd
import sklearn
import xgboost as xgb
from cases import LABELS, all_cases, as_categories, customers
from sklearn.base import is_classifier

try:
    import shap
except ImportError:
    shap = None

PLAIN_ROWS = 16
CUTS = 16
EXPLAINED_ROWS = 6


def outputs(case, rows):
    x = case.prepare(rows)
    return case.model.predict_proba(x) if is_classifier(case.model) else case.model.predict(x)[:, None]


def rows_on_cuts(case, rows):
    """Pairs of rows that differ by the last bit of one number, and get different answers. Found by halving."""
    random = np.random.RandomState(1)
    names = [name for name in case.columns if name not in LABELS + case.notes.get("codes", [])]
    low = rows.sample(300, replace=True, random_state=1).reset_index(drop=True)
    high = low.copy()
    for row in range(len(low)):
        name = random.choice(names)
        low.loc[row, name], high.loc[row, name] = np.sort(random.choice(rows[name].dropna(), 2)) + [-0.013, 0.017]
    differ = (outputs(case, low) != outputs(case, high)).any(axis=1)
    low, high = low[differ][:CUTS].copy(), high[differ][:CUTS].copy()
    start = outputs(case, low)
    # A cut beside zero takes twice as many steps as the others.
    for _ in range(200):
        middle = low.assign(**{name: low[name] + (high[name] - low[name]) / 2 for name in names})
        if (np.nan_to_num((middle[names] - low[names]).values * (middle[names] - high[names]).values) == 0).all():
            break
        same = (outputs(case, middle) == start).all(axis=1)
        low.loc[same, names], high.loc[~same, names] = middle.loc[same, names], middle.loc[~same, names]
    return pd.concat([low, high])


def test_rows(case, training):
    rows = pd.concat([customers(PLAIN_ROWS, 1), training[:PLAIN_ROWS]], ignore_index=True)
    if case.unseen:
        rows.loc[[1, 7], "region"] = "Moon"
        rows.loc[[2, 7], "contract"] = "Weekly"
    for name in case.notes.get("codes", []):
        rows.loc[3, name] = 40
    on_cuts = rows_on_cuts(case, training[case.columns])
    return pd.concat([rows[case.columns + [case.target]], on_cuts], ignore_index=True)


def contributions(case, rows):
    """By row, output and column, with the base last. None where the library gives none for the user's columns."""
    model, x = case.model, case.prepare(rows)
    if isinstance(model, xgb.XGBModel):
        data = xgb.DMatrix(x, missing=model.missing, enable_categorical=True)
        rounds = model.best_iteration + 1 if model.early_stopping_rounds else 0
        values = model.get_booster().predict(data, pred_contribs=True, iteration_range=(0, rounds))
    elif isinstance(model, lgb.LGBMModel):
        # These are of the sum of the trees, or before the sigmoid's slope.
        if model.boosting_type == "rf" or "sigmoid" in model.get_params():
            return None
        values = model.predict(x, pred_contrib=True)
    elif shap and case.name.split("-")[0] in ("tree", "forest", "extra", "boosting", "hist"):
        # shap knows nothing of categories, or of these kinds of boosting.
        if case.name.split("-")[-1] in ("dummies", "codes", "categories", "exponential", "zero") or case.name == "boosting-classes":
            return None
        explainer = shap.TreeExplainer(model)
        values = explainer.shap_values(x).reshape(len(rows), len(case.columns), -1).transpose(0, 2, 1)
        base = np.broadcast_to(np.reshape(explainer.expected_value, (1, -1, 1)), values.shape[:2] + (1,))
        values = np.concatenate([values, base], axis=2)
    else:
        return None
    return values.reshape(len(rows), -1, len(case.columns) + 1).tolist()


def save(model, path, ending):
    kind = ending.split(".")[0]
    if kind == "booster":
        (model if isinstance(model, xgb.XGBModel) else model.booster_).save_model(str(path))
    elif kind.isdigit():
        path.write_bytes(pickle.dumps(model, protocol=int(kind)))
    else:
        joblib.dump(model, path, compress=0 if kind == "joblib" else (kind, 9))


def record(case, training, folder):
    x, y = case.prepare(training[case.columns]), training[case.target]
    case.model.fit(x, y, **case.fit(x, y))
    files = [f"{case.name}.{ending}" for ending in case.files]
    for name, ending in zip(files, case.files):
        save(case.model, folder / name, ending)
    if case.refusal:
        return {"name": case.name, "files": files, "refusal": case.refusal}
    rows = test_rows(case, training)
    x = rows[case.columns]
    if case.notes.get("coded"):
        rows = rows.assign(**{name: as_categories(rows)[name].cat.codes.replace(-1, np.nan) for name in LABELS})
    return {
        "name": case.name,
        "files": files,
        "target": case.target,
        "csv": rows.rename(columns=case.notes.get("renamed", {})).to_csv(index=False),
        "classes": [str(label) for label in case.model.classes_] if is_classifier(case.model) else [],
        "predictions": case.model.predict(case.prepare(x)).tolist(),
        "outputs": outputs(case, x).tolist(),
        "contributions": contributions(case, x[:EXPLAINED_ROWS]),
    }


def main(name):
    warnings.simplefilter("ignore")
    folder = Path(__file__).parents[2] / "data" / "libraries" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    training = customers(400, 0)
    versions = {library.__name__: library.__version__ for library in (sklearn, xgb, lgb, np, pd, joblib, shap) if library}
    cases = [record(case, training, folder) for case in all_cases()]
    text = json.dumps({"versions": versions, "cases": cases}, separators=(",", ":"))
    (folder / "answers.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(sys.argv[1])
