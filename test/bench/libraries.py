"""Times a library's predictions and contributions on one thread, and prints them as JSON. A model is fitted once."""
import json
import os
import sys
import time

import joblib
import lightgbm
import pandas as pd
import shap
import xgboost
from sklearn.ensemble import RandomForestClassifier

job = json.loads(sys.argv[1])
frame = pd.read_csv(job["file"])
target = frame.pop("y") == "c1"
if not os.path.exists(job["model"]):
    model, rows = {
        "XGBoost": (xgboost.XGBClassifier(n_estimators=300, max_depth=6, learning_rate=0.1, n_jobs=1), 100_000),
        "LightGBM": (lightgbm.LGBMClassifier(n_estimators=300, num_leaves=63, n_jobs=1, verbose=-1), 100_000),
        "scikit-learn": (RandomForestClassifier(100, random_state=0), 22_000),
    }[job["library"]]
    joblib.dump(model.fit(frame[:rows], target[:rows].astype(int)), job["model"])

model = joblib.load(job["model"])
few = frame[: job["explained"]]
explain = {
    "XGBoost": lambda: model.get_booster().predict(xgboost.DMatrix(few, nthread=1), pred_contribs=True),
    "LightGBM": lambda: model.predict(few, pred_contrib=True),
    "scikit-learn": lambda: shap.TreeExplainer(model).shap_values(few)[:, :, 1],
}[job["library"]]


def timed(run):
    start = time.process_time()
    result = run()
    return time.process_time() - start, result


predict, chances = min((timed(lambda: model.predict_proba(frame)) for _ in range(3)), key=lambda run: run[0])
contributions, amounts = timed(explain)
amounts = amounts[:, : frame.shape[1]].tolist()
print(json.dumps({"predict": predict, "contributions": contributions, "chances": chances[:, 1].tolist(), "amounts": amounts}))
