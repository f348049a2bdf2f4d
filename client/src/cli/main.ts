// Each command's code is loaded only when it runs, which keeps the start quick.
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { PLATFORM_IDS } from '../../../server/src/api/platforms.ts';
import { DEFAULT_MODEL } from '../../../server/src/shared/defaults.ts';
import { DEFAULT_PER_TOOL } from '../../../server/src/shared/drafting.ts';
import { PROVIDER_IDS } from '../../../server/src/shared/providers.ts';
import type { BudgetOptions } from './commands/budget.ts';
import type { CheckOptions } from './commands/check.ts';
import type { DeferOptions } from './commands/defer.ts';
import type { DiffOptions } from './commands/diff.ts';
import type { DraftOptions } from './commands/draft.ts';
import type { ImportOptions } from './commands/import.ts';
import type { ListOptions } from './commands/list.ts';
import type { LogsOptions } from './commands/logs.ts';
import type { SearchOptions } from './commands/search.ts';
import type { TestOptions } from './commands/test.ts';
import type { TuneOptions } from './commands/tune.ts';
import { CANNOT, fail, watchOutput } from './terminal.ts';
import manifest from '../../../package.json' with { type: 'json' };

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}

function share(value: string): number {
  if (!/^(?:0?\.\d+|0|1(?:\.0+)?)$/.test(value)) throw new InvalidArgumentError('It must be from 0 to 1, such as 0.9.');
  return Number(value);
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const format = (...others: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...others]).default('text');
const run = (): Option => new Option('--run', 'start the programs that "sources" names, to list their tools');
const liveModel = (): Option =>
  new Option('--model <model>', `the model for live calls, as the provider spells it (default: ${DEFAULT_MODEL})`);
const provider = (): Option =>
  new Option('--provider <provider>', 'where live calls go').choices(PROVIDER_IDS).default('anthropic');

const program = new Command('toolwright')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .showHelpAfterError('(add --help for usage)')
  .addHelpText(
    'after',
    '\nExample:\n  toolwright check tools.json\n\nExit codes: 0 fine; 1 errors found or a test failed; 2 could not do what was asked.',
  );

function command(signature: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  toolwright ${example}`).join('\n');
  return program
    .command(signature)
    .description(description)
    .addHelpText('after', `\nExample${examples.length > 1 ? 's' : ''}:\n${lines}`);
}

command(
  'check [paths...]',
  'report what the API would refuse and what searches would miss',
  'check tools.json --fix',
  'check . --format github --max-warnings 0',
)
  .option('--fix', 'apply the safe fixes')
  .option('--unsafe-fixes', 'apply the other fixes too')
  .addOption(new Option('--platform <platform>', 'where requests are sent').choices(PLATFORM_IDS))
  .option('--model <model>', 'the model that requests are for')
  .option('--max-warnings <count>', 'fail when there are more warnings than this', wholeNumber)
  .option('--api-error <message>', 'show only what a 400 with this message is about')
  .addOption(run())
  .addOption(format('sarif', 'github'))
  .action(async (paths: string[], options: CheckOptions) =>
    (await import('./commands/check.ts')).check(paths, options),
  );

command('list [paths...]', 'show every tool that is read, and where it stands', 'list', 'list tools.yaml --format json')
  .addOption(run())
  .addOption(format())
  .action(async (paths: string[], options: ListOptions) => (await import('./commands/list.ts')).list(paths, options));

command(
  'search <path>',
  'show which tools a search surfaces',
  'search tools.json --query "post a message" --explain',
  'search tools.json --pattern "^slack_" --live',
)
  .addOption(new Option('--query <words>', 'a BM25 search').conflicts(['pattern', 'task']))
  .addOption(new Option('--pattern <regex>', 'a regex search, in the dialect of Python').conflicts('task'))
  .option('--task <message>', "a user's message, for which Claude writes the searches (needs --live)")
  .option('--limit <count>', 'how many tools to return (default: 5)', wholeNumber)
  .option('--explain', 'show why each tool ranks where it does')
  .option('--why-not <tool>', 'show where this tool ranks, and why')
  .addOption(new Option('--live', 'run the search on the API (billed)').conflicts(['explain', 'whyNot']))
  .addOption(provider())
  .addOption(liveModel())
  .addOption(run())
  .addOption(format())
  .action(async (file: string, options: SearchOptions) => (await import('./commands/search.ts')).search(file, options));

command('test [paths...]', 'run saved searches as tests', 'test', 'test tools.searches.json --with "node searcher.mjs"')
  .addOption(new Option('--live', 'run them on the API (billed)').conflicts('with'))
  .option('--with <command>', 'run them on a searcher of your own')
  .option('--min-recall <share>', 'allow missed tools as long as recall@5 is at least this, from 0 to 1', share)
  .option('--concurrency <count>', 'how many to run at once with --live or --with', wholeNumber, 4)
  .addOption(provider())
  .addOption(liveModel())
  .addOption(run())
  .addOption(format('junit'))
  .action(async (paths: string[], options: TestOptions) => (await import('./commands/test.ts')).test(paths, options));

command(
  'draft <path>',
  'have Claude write saved searches for the tools that have too few (billed)',
  'draft tools.json --dry-run',
  'draft tools.json --per-tool 3 -o tools.drafted.searches.json',
)
  .option('--per-tool <count>', 'how many saved searches each tool should have', wholeNumber, DEFAULT_PER_TOOL)
  .option('-o, --output <file>', 'the file to add them to (default: NAME.drafted.searches.json beside the catalog)')
  .option('--dry-run', 'state the cost, and send nothing')
  .addOption(provider())
  .addOption(liveModel())
  .addOption(run())
  .addOption(format())
  .action(async (file: string, options: DraftOptions) => (await import('./commands/draft.ts')).draft(file, options));

command(
  'tune <path>',
  'add the words that missed tools lack, from the saved searches',
  'tune tools.json',
  'tune src --write',
)
  .option('--write', 'write the proposed lines into the descriptions')
  .option('--live', 'have Claude word each line as a sentence (billed)')
  .addOption(provider())
  .addOption(liveModel())
  .addOption(run())
  .addOption(format())
  .action(async (file: string, options: TuneOptions) => (await import('./commands/tune.ts')).tune(file, options));

command(
  'diff [paths...]',
  'show what a change does to tools, tokens, findings and saved searches',
  'diff --base main',
  'diff --base origin/main tools.json --format markdown',
  'diff old.json new.json',
)
  .usage('[options] <old> <new> | --base <ref> [path]')
  .option('--base <ref>', 'compare the files as they are now with the commit at which they left this branch')
  .addOption(new Option('--searches <file>', 'test <old> and <new> with these saved searches').conflicts('base'))
  .addOption(format('markdown'))
  .action(async (paths: string[], options: DiffOptions) => (await import('./commands/diff.ts')).diff(paths, options));

command('budget <path>', 'show what the tools cost in tokens', 'budget tools.json')
  .option('--live', 'have the API count the totals (free)')
  .addOption(provider())
  .option('--model <model>', 'the model to count for')
  .addOption(run())
  .addOption(format())
  .action(async (file: string, options: BudgetOptions) => (await import('./commands/budget.ts')).budget(file, options));

command(
  'defer <path>',
  'set up tool search: add the search tool and defer the rest',
  'defer tools.json --keep slack_post_message,github_get_me',
  'defer tools.json --suggest --logs traffic.jsonl',
)
  .option(
    '--keep <names>',
    'tools to keep loaded, as names or globs with commas between (default: keepLoaded)',
    collect,
  )
  .addOption(
    new Option('--search <kind>', 'the search tool (default: the one in use, or bm25)').choices(['bm25', 'regex']),
  )
  .addOption(new Option('--suggest', 'only propose the tools to keep loaded').conflicts(['keep', 'search']))
  .addOption(new Option('--logs <files...>', 'logged API traffic, for --suggest').implies({ suggest: true }))
  .addOption(run())
  .addOption(format())
  .action(async (file: string, options: DeferOptions) => (await import('./commands/defer.ts')).defer(file, options));

command(
  'import [files...]',
  'gather tools from files and MCP servers into one catalog',
  'import slack.json --prefix slack -o tools.json',
  'import --mcp-config .mcp.json -o tools.json',
)
  .option('--mcp <command-or-url>', 'an MCP server to start or to call; repeatable', collect)
  .option('--header <header>', '"Name: value", sent to each --mcp URL; repeatable', collect)
  .option('--mcp-config <file>', 'the config of VS Code, Cursor, Claude Code or Claude Desktop; starts its servers')
  .option('--server <name>', 'only this server of the config; repeatable', collect)
  .option('--prefix <prefix>', "put before each name (default: the last import's, or a configured server's name)")
  .option('--timeout <seconds>', 'how long to wait for each server', wholeNumber, 60)
  .option('-o, --output <file>', 'the catalog to write or merge into (default: standard output)')
  .option('--check', 'write nothing, and exit with 1 if the catalog is out of date')
  .option('--prune', 'remove the tools that their source no longer offers')
  .addOption(run())
  .addOption(format())
  .action(async (files: string[], options: ImportOptions) =>
    (await import('./commands/import.ts')).importCommand(files, options),
  );

command(
  'logs <catalog> <logs...>',
  'report how searches fared in logged API traffic',
  'logs tools.json traffic.jsonl --save-searches tools.searches.json',
)
  .option('--save-searches <file>', 'add the searches that led to a call to this file')
  .addOption(run())
  .addOption(format())
  .action(async (catalog: string, files: string[], options: LogsOptions) =>
    (await import('./commands/logs.ts')).logs(catalog, files, options),
  );

command('lsp', 'run the language server, for any editor', 'lsp --stdio')
  .requiredOption('--stdio', 'talk over standard input and output')
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .action(async () => {
    await import('../../../server/src/lsp/main.ts');
  });

watchOutput();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : CANNOT;
  else fail(error instanceof Error ? error.message : String(error));
});
