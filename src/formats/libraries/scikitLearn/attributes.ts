import { labelOf, type Inputs, type Label, type LibraryFeature } from '../features';
import { asList, asNumber, plainValue } from '../pickle/numpy';
import { asCount, asText, PyObject, type PyValue } from '../pickle/values';
import { cannotReproduce, damagedModel } from '../refusals';

/** An attribute that fitting sets. */
export function fitted(estimator: PyObject, attribute: string): PyValue {
  const value = estimator.get(attribute);
  if (value === null) throw damagedModel(`its ${estimator.name} has no ${attribute}, so it was never fitted`);
  return value;
}

/** The features that an estimator takes: those of the step before it, or the user's columns. */
export function featuresFor(
  estimator: PyObject,
  inputs: Inputs,
  before: LibraryFeature[] | undefined,
): LibraryFeature[] {
  const names = estimator.get('feature_names_in_');
  const count = asCount(asNumber(estimator.get('n_features_') ?? fitted(estimator, 'n_features_in_')));
  return inputs.given(before, count, names === null ? undefined : asList(names).map(asText));
}

/** A category or a class. None, NaN and pandas' NA are all missing. */
export function asLabel(value: PyValue): Label {
  const label = plainValue(value);
  if (label === null || (label instanceof PyObject && label.name === 'NA')) return NaN;
  if (typeof label !== 'object') return labelOf(label);
  throw cannotReproduce('it has categories that are neither text nor numbers');
}

export function asLabels(value: PyValue): Label[] {
  return asList(value).map(asLabel);
}

export function asNumbers(value: PyValue): number[] {
  return asList(value).map(asNumber);
}

/** "a PCA", "an SVC". */
export function described(value: PyValue): string {
  if (!(value instanceof PyObject)) {
    return value instanceof Map ? 'a dictionary' : Array.isArray(value) ? 'a list' : 'a plain value';
  }
  if (value.library === 'numpy') return 'a NumPy array';
  const name = value.name.replace(/\W/g, '').slice(0, 60);
  return `${/^([AEIOU]|[FHLMNRSX][A-Z])/.test(name) ? 'an' : 'a'} ${name}`;
}
