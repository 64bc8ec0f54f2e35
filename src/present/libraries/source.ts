/** Another library's file. `stamp` changes whenever it does. One that is on no disk travels whole. */
export type ModelSource = { path: string; stamp: string } | { base64: string };

/** The document of a model that has just been opened. Only a worker reads the file. */
export function referenceTo(source: ModelSource): string {
  return JSON.stringify({ source });
}

export function isReference(text: string): boolean {
  return text.startsWith('{"source":');
}
