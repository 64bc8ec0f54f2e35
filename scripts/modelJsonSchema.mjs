import { toJsonSchema } from '@valibot/to-json-schema';
import { build } from 'esbuild';

/** The JSON Schema of a model file, from the schema that validates it. */
export async function modelJsonSchema() {
  const { outputFiles } = await build({
    entryPoints: ['src/model/file/schema.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const { fileSchema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  // Every JSON number is finite.
  return { title: 'Decision tree', ...toJsonSchema(fileSchema, { ignoreActions: ['finite'] }) };
}
