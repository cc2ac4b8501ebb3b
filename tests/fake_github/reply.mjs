// A reply is `{status, headers, body}`. The body is text, a Buffer, or a stream of Buffers.

export function json(status, data, headers = {}) {
  return {
    status,
    headers: { "content-type": "application/json; charset=utf-8", ...headers },
    body: JSON.stringify(data),
    data,
  };
}

export function text(status, body, headers = {}) {
  return { status, headers: { "content-type": "text/plain", ...headers }, body };
}

/** GitHub's error shape. */
export function failure(status, message, fields = {}) {
  const documentation_url = "https://docs.example/rest";
  return json(status, { message, ...fields, documentation_url, status: String(status) });
}

export function notFound() {
  return failure(404, "Not Found");
}

export function noContent() {
  return { status: 204, headers: {} };
}

export function withHeaders(reply, headers) {
  return { ...reply, headers: { ...reply.headers, ...headers } };
}

export function isStreamed({ body }) {
  return body?.[Symbol.asyncIterator] !== undefined;
}

/** For a GraphQL resolver to throw: an error that GitHub would give. */
export function graphqlError(type, message) {
  return Object.assign(new Error(message), { type });
}

/** For a mutation that a REST handler carries out: gives the reply's data, or throws its refusal. */
export function asMutation({ status, data }) {
  if (status >= 400) throw graphqlError("UNPROCESSABLE", data.errors?.[0].message ?? data.message);
  return data;
}
