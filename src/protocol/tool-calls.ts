import { anything, isObject, maybeText, parseJson, reader, text } from './fields.js';
import { textParts } from './parts.js';
import { joinLines } from './scripts/results.js';

const readCall = reader({
  call_id: text,
  id: text,
  name: text,
  namespace: text,
  arguments: anything,
  input: maybeText,
  action: anything,
});
const readAnswer = reader({ call_id: text, output: anything });

/** The model's request to use a tool, as a rollout and the server's raw events hold it. */
export function readToolCall(payload: unknown): { callId: string; tool: string; args: unknown } {
  const { call_id, id, name, namespace, input, action, arguments: json } = readCall(payload);
  const tool = namespace.startsWith('mcp__') ? `${namespace.replace(/__$/, '')}__${name}` : name || 'local_shell';
  return { callId: call_id || id, tool, args: input ?? action ?? (typeof json === 'string' ? parseJson(json) : json) };
}

/** What the model was told in return. */
export function readToolOutput(payload: unknown): { callId: string; output: unknown } {
  const { call_id: callId, output } = readAnswer(payload);
  // Early releases wrap the text in an object.
  return { callId, output: isObject(output) ? output.content : output };
}

/** Later releases send the header as a part of its own. */
export function toolOutputText(output: unknown): string {
  return joinLines(textParts(output));
}
