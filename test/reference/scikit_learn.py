"""Reads a table as JSON, and prints scikit-learn's tree and pruning path for it."""
import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

job = json.load(sys.stdin)
features = np.array(job["features"], dtype=float).T
regression = job["criterion"] == "variance"
learner = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(
    criterion="squared_error" if regression else job["criterion"],
    min_samples_leaf=job["minSamplesLeaf"],
    random_state=0,
)
tree = learner.fit(features, job["targets"], sample_weight=job.get("weights")).tree_
path = learner.cost_complexity_pruning_path(features, job["targets"], sample_weight=job.get("weights"))
nodes = [
    [int(tree.n_node_samples[i]), tree.weighted_n_node_samples[i], tree.impurity[i], int(tree.feature[i]),
     float(np.nan_to_num(tree.threshold[i])), 1 - int(tree.missing_go_to_left[i])]
    for i in range(tree.node_count)
]
json.dump({"nodes": nodes, "alphas": path.ccp_alphas.tolist(), "impurities": path.impurities.tolist()}, sys.stdout)
