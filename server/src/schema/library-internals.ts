import { asString, isObject, valueAt, type Json, type JsonObject } from '../shared/json.ts';

export interface SchemaLibrary {
  name: string;
  /** What makes JSON Schema of its schemas, if there is one usual way. */
  converter?: string;
  /** Whether `JSON.stringify` of one of its schemas gives such an object. */
  wrote: (value: JsonObject) => boolean;
}

const vendorOf = (value: JsonObject): string | undefined => asString(valueAt(value, ['~standard', 'vendor']));

const LIBRARIES: SchemaLibrary[] = [
  {
    name: 'Zod 3',
    converter: 'zodToJsonSchema() of zod-to-json-schema',
    wrote: (value) => asString(valueAt(value, ['_def', 'typeName']))?.startsWith('Zod') === true,
  },
  {
    name: 'Zod 4',
    converter: 'z.toJSONSchema()',
    wrote: (value) =>
      [value.def, valueAt(value, ['_def']), valueAt(value, ['_zod', 'def'])].some(
        (def) =>
          isObject(def) &&
          typeof def.type === 'string' &&
          (def.type === value.type || isObject(def.shape) || vendorOf(value) === 'zod'),
      ),
  },
  {
    name: 'Valibot',
    converter: 'toJsonSchema() of @valibot/to-json-schema',
    wrote: ({ kind, expects }) => kind === 'schema' && typeof expects === 'string',
  },
  {
    name: 'ArkType',
    converter: 'its toJsonSchema() method',
    wrote: ({ domain, required, optional }) =>
      domain === 'object' && [required, optional].some((list) => valueAt(list, [0, 'key']) !== undefined),
  },
  {
    name: 'Yup',
    wrote: ({ _whitelist, exclusiveTests, type }) =>
      isObject(_whitelist) && isObject(exclusiveTests) && typeof type === 'string',
  },
  {
    name: 'Joi',
    wrote: ({ _flags, _rules }) => isObject(_flags) && Array.isArray(_rules),
  },
];

/** The library whose own object stands where JSON Schema belongs. With `properties`, it has been converted. */
export function libraryBehind(value: Json | undefined): SchemaLibrary | undefined {
  return isObject(value) && value.properties === undefined ? LIBRARIES.find(({ wrote }) => wrote(value)) : undefined;
}
