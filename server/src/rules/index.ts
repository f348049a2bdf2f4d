import { noEverydayTools } from './budget/no-everyday-tools.ts';
import { overBudget } from './budget/over-budget.ts';
import { oversizedTool } from './budget/oversized-tool.ts';
import { tooManyLoaded } from './budget/too-many-loaded.ts';
import { toolSearchUnused } from './budget/tool-search-unused.ts';
import { breakpointOrder } from './caching/breakpoint-order.ts';
import { cacheScope } from './caching/cache-scope.ts';
import { invalidBreakpoint } from './caching/invalid-breakpoint.ts';
import { tooManyBreakpoints } from './caching/too-many-breakpoints.ts';
import { unstableListing } from './caching/unstable-listing.ts';
import { ignoredDeferralFlag } from './clients/ignored-deferral-flag.ts';
import { longClientName } from './clients/long-client-name.ts';
import { truncatedText } from './clients/truncated-text.ts';
import { allToolsDeferred } from './deferral/all-tools-deferred.ts';
import { deferredCacheControl } from './deferral/deferred-cache-control.ts';
import { deferredSearchTool } from './deferral/deferred-search-tool.ts';
import { noSearchTool } from './deferral/no-search-tool.ts';
import { tooManyDeferredTools } from './deferral/too-many-deferred-tools.ts';
import { duplicateName } from './entry/duplicate-name.ts';
import { foreignEntry } from './entry/foreign-entry.ts';
import { invalidDomainList } from './entry/invalid-domain-list.ts';
import { invalidEntry } from './entry/invalid-entry.ts';
import { invalidFieldValue } from './entry/invalid-field-value.ts';
import { invalidName } from './entry/invalid-name.ts';
import { missingField } from './entry/missing-field.ts';
import { unknownField } from './entry/unknown-field.ts';
import { unknownToolType } from './entry/unknown-tool-type.ts';
import { wrongBuiltInName } from './entry/wrong-built-in-name.ts';
import { duplicateKey } from './files/duplicate-key.ts';
import { invalidSettings } from './files/invalid-settings.ts';
import { syntaxError } from './files/syntax-error.ts';
import { unreadCode } from './files/unread-code.ts';
import { unreadTools } from './files/unread-tools.ts';
import { opaqueName } from './findability/opaque-name.ts';
import { shortDescription } from './findability/short-description.ts';
import { similarDescription } from './findability/similar-description.ts';
import { strayNamespace } from './findability/stray-namespace.ts';
import { undescribedArgument } from './findability/undescribed-argument.ts';
import { unfindableTool } from './findability/unfindable-tool.ts';
import { unspacedText } from './findability/unspaced-text.ts';
import { weakDescription } from './findability/weak-description.ts';
import { invalidToolBlock } from './history/invalid-tool-block.ts';
import { loneSurrogate } from './history/lone-surrogate.ts';
import { misplacedBlock } from './history/misplaced-block.ts';
import { misplacedSystemMessage } from './history/misplaced-system-message.ts';
import { missingWaitTool } from './history/missing-wait-tool.ts';
import { unansweredCall } from './history/unanswered-call.ts';
import { uncacheableBlock } from './history/uncacheable-block.ts';
import { unmatchedResult } from './history/unmatched-result.ts';
import { assistantPrefill } from './request/assistant-prefill.ts';
import { forcedToolRefused } from './request/forced-tool-refused.ts';
import { invalidToolChoice } from './request/invalid-tool-choice.ts';
import { missingConverseTools } from './request/missing-converse-tools.ts';
import { mixedToolReference } from './request/mixed-tool-reference.ts';
import { requestTooLarge } from './request/request-too-large.ts';
import { samplingParameter } from './request/sampling-parameter.ts';
import { unresolvedToolReference } from './request/unresolved-tool-reference.ts';
import { unsupportedByModel } from './request/unsupported-by-model.ts';
import { unsupportedOnPlatform } from './request/unsupported-on-platform.ts';
import { unusableToolChoice } from './request/unusable-tool-choice.ts';
import type { Rule } from './rule.ts';
import { weakAdvisor } from './request/weak-advisor.ts';
import { danglingRef } from './schema/dangling-ref.ts';
import { invalidExample } from './schema/invalid-example.ts';
import { invalidPropertyKey } from './schema/invalid-property-key.ts';
import { invalidSchema } from './schema/invalid-schema.ts';
import { recursiveSchema } from './schema/recursive-schema.ts';
import { schemaRootCombinator } from './schema/schema-root-combinator.ts';
import { schemaRootType } from './schema/schema-root-type.ts';
import { unconvertedSchema } from './schema/unconverted-schema.ts';
import { unknownRequired } from './schema/unknown-required.ts';
import { unusedDefinition } from './schema/unused-definition.ts';
import { invalidSearch } from './searches/invalid-search.ts';
import { searchTooLong } from './searches/search-too-long.ts';
import { unknownToolName } from './searches/unknown-tool-name.ts';
import { unmetExpectation } from './searches/unmet-expectation.ts';
import { strictBudget } from './strict/strict-budget.ts';
import { strictEmptySchema } from './strict/strict-empty-schema.ts';
import { strictOpenObject } from './strict/strict-open-object.ts';
import { strictTooComplex } from './strict/strict-too-complex.ts';
import { strictUnsupportedKeyword } from './strict/strict-unsupported-keyword.ts';
import { strictUnsupportedPattern } from './strict/strict-unsupported-pattern.ts';
import { invalidMcpServer } from './toolsets/invalid-mcp-server.ts';
import { invalidToolsetMembers } from './toolsets/invalid-toolset-members.ts';
import { mcpServerMismatch } from './toolsets/mcp-server-mismatch.ts';
import { outdatedCodeExecution } from './toolsets/outdated-code-execution.ts';
import { toolsetConflict } from './toolsets/toolset-conflict.ts';
import { unsupportedCaller } from './toolsets/unsupported-caller.ts';

/** By the heading under which the manual lists them. Of two errors at one place, the earlier rule's is shown. */
export const RULES_BY_TOPIC: Record<string, Rule[]> = {
  Files: [syntaxError, duplicateKey, unreadTools, unreadCode, invalidSettings],
  Entries: [
    invalidEntry,
    foreignEntry,
    invalidName,
    duplicateName,
    unknownToolType,
    wrongBuiltInName,
    unknownField,
    missingField,
    invalidFieldValue,
    invalidDomainList,
  ],
  Schemas: [
    schemaRootType,
    schemaRootCombinator,
    invalidPropertyKey,
    invalidSchema,
    invalidExample,
    unknownRequired,
    unconvertedSchema,
    danglingRef,
    unusedDefinition,
    recursiveSchema,
  ],
  'Strict mode': [
    strictOpenObject,
    strictUnsupportedKeyword,
    strictUnsupportedPattern,
    strictEmptySchema,
    strictBudget,
    strictTooComplex,
  ],
  Deferral: [allToolsDeferred, deferredCacheControl, deferredSearchTool, noSearchTool, tooManyDeferredTools],
  Caching: [tooManyBreakpoints, breakpointOrder, invalidBreakpoint, cacheScope, unstableListing],
  'Toolsets and callers': [
    mcpServerMismatch,
    invalidMcpServer,
    invalidToolsetMembers,
    toolsetConflict,
    unsupportedCaller,
    outdatedCodeExecution,
  ],
  'The request': [
    unresolvedToolReference,
    mixedToolReference,
    invalidToolChoice,
    unusableToolChoice,
    forcedToolRefused,
    unsupportedByModel,
    unsupportedOnPlatform,
    missingConverseTools,
    weakAdvisor,
    samplingParameter,
    assistantPrefill,
    requestTooLarge,
  ],
  'The history': [
    unansweredCall,
    unmatchedResult,
    misplacedBlock,
    invalidToolBlock,
    misplacedSystemMessage,
    missingWaitTool,
    uncacheableBlock,
    loneSurrogate,
  ],
  'MCP clients': [truncatedText, longClientName, ignoredDeferralFlag],
  Findability: [
    weakDescription,
    unfindableTool,
    unspacedText,
    shortDescription,
    undescribedArgument,
    opaqueName,
    similarDescription,
    strayNamespace,
  ],
  Budget: [overBudget, oversizedTool, toolSearchUnused, tooManyLoaded, noEverydayTools],
  'Saved searches': [searchTooLong, invalidSearch, unknownToolName, unmetExpectation],
};

export const RULES: readonly Rule[] = Object.values(RULES_BY_TOPIC).flat();
