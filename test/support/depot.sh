#!/bin/sh
# An MCP server in a language that Toolwright does not parse.
TOOLS='[
  { "name": "track_parcel",
    "description": "Track a parcel, and tell where it is and when it will arrive.",
    "inputSchema": { "type": "object" } },
  { "name": "print_label",
    "description": "TODO",
    "inputSchema": { "type": "object" } }
]'

answer() {
  id=$(printf '%s' "$line" | sed -E 's/.*"id":("[^"]*"|[0-9]+).*/\1/')
  printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$(printf '%s' "$1" | tr -d '\n')"
}

while read -r line; do
  case $line in
    *'"initialize"'*)
      answer '"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"depot","version":"1"}}' ;;
    *'"tools/list"'*) answer "\"result\":{\"tools\":$TOOLS}" ;;
    *'"id":'*) answer '"error":{"code":-32601,"message":"No such method."}' ;;
  esac
done
