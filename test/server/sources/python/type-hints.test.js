import { expect, test } from 'vitest';
import { onlyTool } from '../../../support/packages.js';

const STRING = { type: 'string' };
const INTEGER = { type: 'integer' };
const NULL = { type: 'null' };

const PRELUDE = `
from datetime import date
from enum import Enum
from typing import *
from pydantic import BaseModel, ConfigDict, Field
from kit import Foreign

class Speed(str, Enum):
  SLOW = "slow"
  FAST = "fast"

class Place(BaseModel):
  """Where it goes."""
  model_config = ConfigDict(extra="forbid")
  LIMIT: ClassVar[int] = 3
  _cache: int = 0
  zip_code: str = Field(alias="zip")

class Home(Place):
  floor: int = 0

class Box(BaseModel):
  inner: Optional["Box"] = None

class Label(TypedDict):
  text: str
  size: NotRequired[int]

class Extended(Foreign):
  more: int
`;

const toolWith = (parameters, library = 'fastmcp') =>
  onlyTool({
    'server.py': `${PRELUDE}\nfrom ${library} import FastMCP\nmcp = FastMCP()\n@mcp.tool()\ndef track(${parameters}): ...`,
  });

test.each([
  ['str', STRING],
  ['date', { ...STRING, format: 'date' }],
  ['Any', {}],
  ['int = 2 * 5', { ...INTEGER, default: 10 }],
  ['str | None = None', { anyOf: [STRING, NULL], default: null }],
  ['Optional[Union[str, int]]', { anyOf: [STRING, INTEGER, NULL] }],
  ['list[int]', { type: 'array', items: INTEGER }],
  ['tuple[str, int]', { type: 'array', prefixItems: [STRING, INTEGER] }],
  ['Tuple[int, ...]', { type: 'array', items: INTEGER }],
  ['Dict[str, int]', { type: 'object', additionalProperties: INTEGER }],
  ['dict', { type: 'object', additionalProperties: true }],
  ['Literal["a", "b"]', { ...STRING, enum: ['a', 'b'] }],
  ['Speed = Speed.FAST', { ...STRING, enum: ['slow', 'fast'], default: 'fast' }],
  ['Annotated[str, "A."]', { ...STRING, description: 'A.' }],
  ['Annotated[int, Field(ge=1, lt=9)]', { ...INTEGER, minimum: 1, exclusiveMaximum: 9 }],
  ['list[str] = Field(..., max_length=3)', { type: 'array', items: STRING, maxItems: 3 }],
  ['str = Field("a", description="A.")', { ...STRING, default: 'a', description: 'A.' }],
  ['str = Field(json_schema_extra={"enum": ["a"]})', { ...STRING, enum: ['a'] }],
  ['Label', { type: 'object', properties: { text: STRING, size: INTEGER }, required: ['text'] }],
  [
    'Place',
    {
      type: 'object',
      description: 'Where it goes.',
      properties: { zip: STRING },
      required: ['zip'],
      additionalProperties: false,
    },
  ],
  [
    'Home',
    {
      type: 'object',
      properties: { zip: STRING, floor: { ...INTEGER, default: 0 } },
      required: ['zip'],
      additionalProperties: false,
    },
  ],
])('reads %s', async (hint, schema) => {
  const { input_schema, unknown } = await toolWith(`field: ${hint}`);
  expect([input_schema.properties.field, unknown]).toEqual([schema, []]);
});

test('only a parameter without a default is required', async () => {
  const { input_schema } = await toolWith(
    'a: str | None, b: str = Field(...), *, c: str = "", d: list = Field(default_factory=list), **rest',
  );
  expect([Object.keys(input_schema.properties), input_schema.required]).toEqual([
    ['a', 'b', 'c', 'd'],
    ['a', 'b'],
  ]);
});

test("mcp's own server adds titles, refers to models, and takes no bare text for a description", async () => {
  const { input_schema } = await toolWith('max_price: Annotated[int, "A."], speed: Speed', 'mcp.server.fastmcp');
  expect(input_schema.properties).toEqual({
    max_price: { ...INTEGER, title: 'Max Price' },
    speed: { $ref: '#/$defs/Speed' },
  });
  expect(input_schema.$defs.Speed.enum).toEqual(['slow', 'fast']);
});

test('a model that contains itself refers to itself', async () => {
  const { input_schema } = await toolWith('box: Box');
  expect(input_schema.$defs.Box.properties.inner.anyOf).toEqual([{ $ref: '#/$defs/Box' }, NULL]);
});

test.each([
  ['Foreign', '/*'],
  ['Extended', '/properties/*'],
  ['str = Field(description=describe())', '/description'],
  ['str = Field(json_schema_extra=more)', '/*'],
  ['str = Foreign()', '/*'],
])('leaves a part of %s unknown', async (hint, pointer) => {
  expect((await toolWith(`field: ${hint}`)).unknown).toContain(`/input_schema/properties/field${pointer}`);
});
