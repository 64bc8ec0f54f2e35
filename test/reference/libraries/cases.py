"""The models that the readers are tested on, and the data that they are fitted to."""

from dataclasses import dataclass, field
from typing import Any, Callable

import lightgbm as lgb
import numpy as np
import pandas as pd
import sklearn
import xgboost as xgb
from sklearn import ensemble, tree
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder, RobustScaler, StandardScaler

WHOLE = ["tenure", "charge", "ratio", "support"]
NUMBERS = WHOLE + ["usage"]
LABELS = ["contract", "region"]
EVERY = NUMBERS + LABELS
CONTRACTS = ["Month-to-month", "One year", "Two year"]
REGIONS = ["Centre", "Coast", "East", "Isles", "North", "South", "West", "Zürich"]


def since(library, *version):
    return tuple(int(part) for part in library.__version__.split(".")[:2]) >= version


def customers(rows, seed):
    """Made-up customers. `usage` has zeros and gaps, and `region` has gaps and rare values."""
    random = np.random.RandomState(seed)
    data = pd.DataFrame(
        {
            "tenure": random.randint(0, 72, rows).astype(float),
            "charge": random.uniform(18, 120, rows).round(2),
            "ratio": random.normal(0, 1, rows),
            "support": random.randint(0, 5, rows).astype(float),
            "usage": random.normal(2, 4, rows).round(1) * (random.rand(rows) > 0.2),
            "contract": pd.Series(random.choice(CONTRACTS, rows), dtype=object),
            "region": pd.Series(random.choice(REGIONS, rows, p=[0.2, 0.1, 0.2, 0.02, 0.2, 0.15, 0.1, 0.03]), dtype=object),
        }
    )
    data.loc[random.rand(rows) < 0.15, "usage"] = np.nan
    data.loc[random.rand(rows) < 0.1, "region"] = np.nan
    risk = (
        -data.tenure / 30
        + data.charge / 50
        + data.ratio * (data.support > 2)
        + data.usage.fillna(9) / 5
        + 1.5 * (data.usage == 0)
        + 1.5 * (data.contract == CONTRACTS[0])
        + 1.5 * data.region.isin(["Coast", "North", "Zürich"])
        - 2 * data.region.isna()
        + random.normal(0, 0.5, rows)
    )
    data["left"] = (risk > risk.quantile(0.6)).astype(int)
    data["churn"] = pd.Series(np.array(["No", "Yes"])[data.left], dtype=object)
    data["tier"] = np.digitize(risk, risk.quantile([0.3, 0.7]))
    data["plan"] = pd.Series(np.array(["silver", "basic", "gold"])[data.tier], dtype=object)
    data["spend"] = np.exp(risk / 3).round(3) * 20
    return data


def as_categories(frame):
    known = {"contract": CONTRACTS, "region": REGIONS}
    return frame.assign(**{name: pd.Categorical(frame[name].where(frame[name].isin(known[name])), known[name]) for name in LABELS})


def as_dummies(frame):
    return pd.get_dummies(as_categories(frame), drop_first=True)


@dataclass
class Case:
    name: str
    model: Any
    columns: list
    target: Any
    # File endings, which pick the format. "booster" ones are saved by the library and not by pickle.
    files: list
    prepare: Callable = lambda frame: frame
    fit: Callable = lambda x, y: {}
    # Whether the library answers for a category that it never saw.
    unseen: bool = False
    # Words that the refusal must have, for a model that cannot be reproduced.
    refusal: str = ""
    notes: dict = field(default_factory=dict)


def scikit_learn_cases():
    gaps = NUMBERS if since(sklearn, 1, 4) else WHOLE
    forest = dict(n_estimators=4, max_depth=4, random_state=0)
    boost = dict(n_estimators=4, max_depth=3, random_state=0)
    hist = dict(max_iter=4, max_leaf_nodes=8, max_bins=32, random_state=0)
    yield Case("tree", tree.DecisionTreeClassifier(max_depth=5, random_state=0), gaps, "churn", ["0.pkl", "2.pkl", "4.pkl", "5.pkl"])
    yield Case("tree-best-first", tree.DecisionTreeClassifier(max_leaf_nodes=12, criterion="entropy", class_weight="balanced", random_state=0), gaps, "plan", ["joblib"])
    yield Case("tree-unnamed", tree.DecisionTreeRegressor(max_depth=4, random_state=0), WHOLE, "spend", ["4.pkl"], np.asarray, notes={"unnamed": True})
    yield Case("forest", ensemble.RandomForestClassifier(**forest), gaps, "plan", ["zlib.joblib", "gzip.joblib"])
    yield Case("forest-regressor", ensemble.RandomForestRegressor(**forest), gaps, "spend", ["zlib.joblib"])
    yield Case("forest-dummies", ensemble.RandomForestClassifier(**forest), WHOLE + LABELS, "churn", ["zlib.joblib"], as_dummies, notes={"dummies": True})
    yield Case("extra-trees", ensemble.ExtraTreesClassifier(**forest), WHOLE, "left", ["zlib.joblib"])
    yield Case("extra-trees-regressor", ensemble.ExtraTreesRegressor(**forest), WHOLE, "spend", ["zlib.joblib"])
    yield Case("boosting", ensemble.GradientBoostingClassifier(subsample=0.8, **boost), WHOLE, "churn", ["zlib.joblib"])
    yield Case("boosting-classes", ensemble.GradientBoostingClassifier(**boost), WHOLE, "plan", ["zlib.joblib"])
    yield Case("boosting-exponential", ensemble.GradientBoostingClassifier(loss="exponential", **boost), WHOLE, "churn", ["zlib.joblib"])
    yield Case("boosting-huber", ensemble.GradientBoostingRegressor(loss="huber", **boost), WHOLE, "spend", ["zlib.joblib"])
    yield Case("boosting-from-zero", ensemble.GradientBoostingRegressor(init="zero", **boost), WHOLE, "spend", ["zlib.joblib"])
    yield Case("hist", ensemble.HistGradientBoostingClassifier(early_stopping=True, **hist), NUMBERS, "churn", ["zlib.joblib"])
    yield Case("hist-classes", ensemble.HistGradientBoostingClassifier(**hist), NUMBERS, "plan", ["zlib.joblib"])
    yield Case("hist-poisson", ensemble.HistGradientBoostingRegressor(loss="poisson", **hist), NUMBERS, "spend", ["zlib.joblib"])
    yield Case("hist-codes", ensemble.HistGradientBoostingRegressor(categorical_features=[3], **hist), NUMBERS, "spend", ["zlib.joblib"], notes={"codes": ["support"]})
    if since(sklearn, 1, 4):
        model = ensemble.HistGradientBoostingClassifier(categorical_features="from_dtype", **hist)
        yield Case("hist-categories", model, EVERY, "churn", ["zlib.joblib"], as_categories, unseen=True)


def pipeline_cases():
    forest = dict(n_estimators=4, max_depth=5, random_state=0)
    scaled = lambda: make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    filled = lambda: make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore"))
    usual = lambda **options: ColumnTransformer([("numbers", scaled(), NUMBERS), ("labels", filled(), LABELS)], **options)
    yield Case("pipeline", make_pipeline(usual(), ensemble.RandomForestClassifier(**forest)), EVERY, "churn", ["zlib.joblib"], unseen=True)

    steps = ColumnTransformer(
        [
            ("rare", OneHotEncoder(drop="first", min_frequency=30, handle_unknown="infrequent_if_exist"), ["region", "contract"]),
            ("gaps", SimpleImputer(strategy="constant", fill_value=-1, add_indicator=True), [4]),
            ("range", MinMaxScaler(feature_range=(-1, 3), clip=True), slice(0, 2)),
            ("counts", OneHotEncoder(handle_unknown="ignore"), ["support"]),
        ],
        remainder="passthrough",
    )
    model = Pipeline([("prepare", steps), ("nothing", "passthrough"), ("tree", tree.DecisionTreeRegressor(max_depth=7, min_samples_leaf=4, random_state=0))])
    yield Case("pipeline-rare", model, EVERY, "spend", ["zlib.joblib"], unseen=True, notes={"codes": ["support"]})

    ordinal = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-2)
    steps = ColumnTransformer([("labels", ordinal, make_column_selector(dtype_include=object)), ("out", "drop", ["ratio"])], remainder=SimpleImputer())
    search = GridSearchCV(make_pipeline(steps, RobustScaler(), ensemble.GradientBoostingClassifier(n_estimators=4, random_state=0)), {"gradientboostingclassifier__max_depth": [2, 4]}, cv=2)
    yield Case("search-ordinal", search, EVERY, "churn", ["zlib.joblib"], unseen=True)

    ordinal = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan)
    steps = ColumnTransformer([("labels", ordinal, LABELS)], remainder="passthrough")
    model = ensemble.HistGradientBoostingRegressor(categorical_features=[0, 1], max_iter=4, max_leaf_nodes=8, max_bins=32)
    yield Case("pipeline-hist", make_pipeline(steps, model), EVERY, "spend", ["zlib.joblib"], unseen=True)

    boost = dict(n_estimators=4, max_depth=4, n_jobs=1)
    yield Case("pipeline-xgboost", make_pipeline(usual(), xgb.XGBClassifier(**boost)), EVERY, "left", ["zlib.joblib"], unseen=True)
    sparse = ColumnTransformer([("labels", filled(), LABELS)], remainder="passthrough", sparse_threshold=1)
    yield Case("pipeline-xgboost-sparse", make_pipeline(sparse, xgb.XGBRegressor(**boost)), EVERY, "spend", ["zlib.joblib"], unseen=True)
    model = lgb.LGBMClassifier(verbose=-1, **boost)
    yield Case("pipeline-lightgbm", make_pipeline(usual(sparse_threshold=1), model), EVERY, "churn", ["zlib.joblib"], unseen=True)


def last_rows(x, y):
    return {"eval_set": [(x[-60:], y[-60:].sample(frac=1, random_state=0).where(np.arange(60) % 3 == 0, y[-60:].values).values)]}


def xgboost_cases():
    small = dict(n_estimators=4, max_depth=3, n_jobs=1, tree_method="hist")
    yield Case("xgboost", xgb.XGBClassifier(**small), NUMBERS, "left", ["booster.json", "booster.ubj", "4.pkl"])
    yield Case("xgboost-classes", xgb.XGBClassifier(**small), NUMBERS, "tier", ["booster.ubj"])
    pruned = xgb.XGBRegressor(n_estimators=4, max_depth=4, tree_method="exact", gamma=900, n_jobs=1)
    yield Case("xgboost-pruned-unnamed", pruned, NUMBERS, "spend", ["booster.ubj"], np.asarray, notes={"unnamed": True})
    for objective, target in [("count:poisson", "spend"), ("reg:gamma", "spend"), ("reg:tweedie", "spend"), ("reg:logistic", "left"), ("reg:absoluteerror", "spend")]:
        model = xgb.XGBRegressor(objective=objective, **{**small, "n_estimators": 2})
        yield Case("xgboost-" + objective.split(":")[1], model, NUMBERS, target, ["zlib.joblib"])
    model = xgb.XGBClassifier(enable_categorical=True, max_cat_to_onehot=4, **small)
    yield Case("xgboost-categories", model, EVERY, "left", ["booster.json", "zlib.joblib"], as_categories, notes={"coded": not since(xgb, 3, 1)})
    model = xgb.XGBClassifier(early_stopping_rounds=2, learning_rate=0.9, **{**small, "n_estimators": 30})
    yield Case("xgboost-stopped", model, NUMBERS, "left", ["zlib.joblib", "booster.ubj"], fit=lambda x, y: {**last_rows(x, y), "verbose": False})
    yield Case("xgboost-dart", xgb.XGBRegressor(booster="dart", rate_drop=0.5, **small), NUMBERS, "spend", ["zlib.joblib"])
    yield Case("xgboost-forest", xgb.XGBRFClassifier(**{**small, "n_estimators": 2}), NUMBERS, "tier", ["zlib.joblib"])
    yield Case("xgboost-zero-missing", xgb.XGBRegressor(missing=0, **small), WHOLE, "spend", ["zlib.joblib"])


def lightgbm_cases():
    small = dict(n_estimators=4, num_leaves=8, n_jobs=1, verbose=-1)
    yield Case("lightgbm", lgb.LGBMClassifier(**small), NUMBERS, "left", ["booster.txt", "4.pkl"])
    yield Case("lightgbm-classes", lgb.LGBMClassifier(**small), NUMBERS, "plan", ["zlib.joblib"])
    yield Case("lightgbm-unnamed", lgb.LGBMRegressor(**small), NUMBERS, "spend", ["booster.txt"], np.asarray, notes={"unnamed": True})
    yield Case("lightgbm-tweedie", lgb.LGBMRegressor(objective="tweedie", **small), NUMBERS, "spend", ["zlib.joblib"])
    yield Case("lightgbm-sigmoid", lgb.LGBMClassifier(sigmoid=0.7, **small), NUMBERS, "churn", ["zlib.joblib"])
    model = lgb.LGBMClassifier(min_data_per_group=5, cat_smooth=1, **small)
    yield Case("lightgbm-categories", model, EVERY, "left", ["booster.txt", "zlib.joblib"], as_categories, unseen=True)
    model = lgb.LGBMRegressor(min_data_per_group=5, cat_smooth=1, **{**small, "num_leaves": 20, "min_child_samples": 5})
    yield Case("lightgbm-codes", model, WHOLE, "spend", ["zlib.joblib"], fit=lambda x, y: {"categorical_feature": ["support"]}, notes={"codes": ["support"]})
    yield Case("lightgbm-zero-missing", lgb.LGBMRegressor(zero_as_missing=True, **small), NUMBERS, "spend", ["zlib.joblib"])
    yield Case("lightgbm-forest", lgb.LGBMClassifier(boosting_type="rf", subsample=0.7, subsample_freq=1, **small), NUMBERS, "churn", ["zlib.joblib"])
    model = lgb.LGBMClassifier(learning_rate=0.9, **{**small, "n_estimators": 30})
    yield Case("lightgbm-stopped", model, NUMBERS, "left", ["zlib.joblib"], fit=lambda x, y: {**last_rows(x, y), "callbacks": [lgb.early_stopping(2, verbose=False)]})
    spaced = lambda frame: frame.rename(columns={"charge": "monthly charge"})
    yield Case("lightgbm-spaces", lgb.LGBMRegressor(**small), WHOLE, "spend", ["zlib.joblib"], spaced, notes={"renamed": {"charge": "monthly charge"}})


def refused_cases():
    stump = lambda: tree.DecisionTreeRegressor(max_depth=1)
    refused = lambda name, model, words, target="spend": Case(name, model, WHOLE, target, ["zlib.joblib"], refusal=words)
    yield refused("refused-pca", Pipeline([("pca", PCA(2)), ("tree", stump())]), 'step "pca" is a PCA')
    yield refused("refused-linear", LogisticRegression(max_iter=5), "LogisticRegression", "churn")
    yield refused("refused-outputs", stump(), "2 targets", ["spend", "tier"])
    yield refused("refused-init", ensemble.GradientBoostingRegressor(n_estimators=1, init=LinearRegression()), "LinearRegression")
    yield refused("refused-gblinear", xgb.XGBRegressor(booster="gblinear", n_estimators=1), "gblinear")
    yield refused("refused-linear-tree", lgb.LGBMRegressor(linear_tree=True, n_estimators=2, num_leaves=3, verbose=-1), "linear_tree")


def all_cases():
    for group in (scikit_learn_cases, pipeline_cases, xgboost_cases, lightgbm_cases, refused_cases):
        yield from group()
