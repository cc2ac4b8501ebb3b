import { graphqlError, json } from "./reply.mjs";

const DEFAULT_PER_PAGE = 30;

/** The page of `items` that the call asks for, each item passed through `shape`. */
export function paged({ request, params, canonicalUrl }, items, shape) {
  const size = params.per_page ?? DEFAULT_PER_PAGE;
  const page = Math.max(params.page ?? 1, 1);
  const last = Math.max(Math.ceil(items.length / size), 1);

  const targets = {
    ...(page < last ? { next: page + 1, last } : {}),
    ...(page > 1 ? { prev: page - 1, first: 1 } : {}),
  };
  const link = Object.entries(targets)
    .map(([relation, target]) => {
      const query = new URLSearchParams({ ...request.query, page: target });
      return `<${canonicalUrl}?${query}>; rel="${relation}"`;
    })
    .join(", ");
  return json(200, items.slice((page - 1) * size, page * size).map(shape), link ? { link } : {});
}

/** A page of a search's hits. */
export function searched(call, items, shape) {
  const { data, headers } = paged(call, items, (item) => ({ ...shape(item), score: 1 }));
  return json(200, { total_count: items.length, incomplete_results: false, items: data }, headers);
}

/** A GraphQL connection over `items`, each passed through `node`. */
export function connection(items, { first, after, last }, node = (item) => item) {
  const cursorAt = (index) => Buffer.from(`cursor:${index + 1}`).toString("base64");
  const usual = last ? Math.max(items.length - last, 0) : 0;
  const start = after ? Number(/^cursor:(\d+)$/.exec(Buffer.from(after, "base64"))?.[1]) : usual;
  if (Number.isNaN(start)) throw graphqlError("INVALID_CURSOR_ARGUMENTS", "That is no cursor.");
  const edges = items
    .slice(start, start + (first ?? last ?? 0))
    .map((item, index) => ({ cursor: cursorAt(start + index), node: node(item) }));
  return {
    edges,
    nodes: edges.map((edge) => edge.node),
    totalCount: items.length,
    pageInfo: {
      hasNextPage: start + edges.length < items.length,
      hasPreviousPage: start > 0,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}
