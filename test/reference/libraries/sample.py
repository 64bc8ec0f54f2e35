"""Writes the sample model: python test/reference/libraries/sample.py"""

from pathlib import Path

import joblib
import pandas as pd
from lightgbm import LGBMClassifier

samples = Path(__file__).parents[3] / "media" / "samples"
penguins = pd.read_csv(samples / "penguins.csv", dtype={"species": "category", "island": "category"}).dropna(subset="sex")
model = LGBMClassifier(n_estimators=40, num_leaves=6, min_child_samples=10, min_data_per_group=10, n_jobs=1, verbose=-1)
model.fit(penguins.drop(columns=["sex", "year"]), penguins["sex"].astype(object))
joblib.dump(model, samples / "penguins-sex.joblib", compress=9)
