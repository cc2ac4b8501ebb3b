// A model on loopback that makes a fixed list of tool calls, one a turn, and then says "done".
import http from "node:http";
import { json } from "node:stream/consumers";
import { listenOnLoopback } from "../fake_github/listener.mjs";

function asServerEvent(event) {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

/**
 * `events(call, id)` gives one streamed answer in the host's dialect; with no call, the last one.
 * `turns` fills with the text of each request, so `turns[n + 1]` holds the outcome of call n.
 */
export async function startModel(events, calls) {
  const turns = [];
  const server = http.createServer(async (request, response) => {
    const body = await json(request).catch(() => null);
    if (!body || /count_?tokens/i.test(request.url)) {
      response.writeHead(body ? 200 : 404, { "content-type": "application/json" });
      return response.end(JSON.stringify({ totalTokens: 1, input_tokens: 1 }));
    }
    // A request without tools is the host's own, such as for a title.
    const turn = body.tools?.length ? turns.push(JSON.stringify(body)) - 1 : calls.length;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events(calls[turn], `call_${turn}`).map(asServerEvent).join(""));
  });
  const { port, close } = await listenOnLoopback(server);
  return { origin: `http://127.0.0.1:${port}`, turns, close };
}
