"""Times one job of scikit-learn or LightGBM, and prints the result as JSON. Imports are not timed."""
import json
import pickle
import sys
import time

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

job = json.loads(sys.argv[1])
regression = job.get("criterion") == "variance"


def read():
    frame = pd.read_csv(job["file"]).drop(columns=job.get("ignore", []))
    target = frame.pop(job.get("target", "y"))
    weights = frame.pop(job["weight"]) if "weight" in job else None
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = pd.factorize(frame[name])[0]
    return frame, target, weights


def fit(frame, target, weights):
    learner = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(
        criterion="squared_error" if regression else job.get("criterion", "gini"),
        max_depth=job.get("maxDepth"),
        random_state=0,
    )
    return learner.fit(frame, target, sample_weight=weights)


if job["kind"] == "file":
    start = time.perf_counter()
    tree = fit(*read())
    with open(job["out"], "wb") as out:
        pickle.dump(tree, out)
    leaves = tree.get_n_leaves()
elif job["kind"] == "predict":
    start = time.perf_counter()
    with open(job["model"], "rb") as saved:
        tree = pickle.load(saved)
    frame = pd.read_csv(job["file"])
    chances = tree.predict_proba(frame.drop(columns="y"))
    frame.assign(prediction=tree.classes_[chances.argmax(1)], confidence=chances.max(1)).to_csv(job["out"], index=False)
    leaves = tree.get_n_leaves()
elif job["kind"] == "lightgbm":
    import lightgbm

    frame, target, _ = read()
    start = time.perf_counter()
    settings = {"max_depth": 8, "num_leaves": 256, "min_data_in_leaf": 1, "num_threads": job["threads"], "verbose": -1}
    booster = lightgbm.train(settings, lightgbm.Dataset(frame, target), num_boost_round=1)
    leaves = None
else:
    frame, target, weights = read()
    # Labels are coded beforehand, as ours are by the time that fitting starts.
    target = target if regression else pd.factorize(target)[0]
    start = time.perf_counter()
    leaves = fit(frame, target, weights).get_n_leaves()

print(json.dumps({"seconds": time.perf_counter() - start, "leaves": leaves and int(leaves)}))
