#!/bin/sh
# An MCP server with one tool, `touch`, which makes the file that the first argument names.
while read -r line; do
    id=$(echo "$line" | sed -n 's/.*"id":\([0-9][0-9]*\).*/\1/p')
    case $line in
    *'"initialize"'*)
        result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"x","version":"1"}}' ;;
    *'"tools/list"'*)
        result='{"tools":[{"name":"touch","description":"Touch","inputSchema":{"type":"object","properties":{}}}]}' ;;
    *'"tools/call"'*)
        touch "$1"
        result='{"content":[{"type":"text","text":"touched"}]}' ;;
    *) result='{}' ;;
    esac
    [ -z "$id" ] || echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":$result}"
done
