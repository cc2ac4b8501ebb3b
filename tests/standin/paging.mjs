import { json } from "./reply.mjs";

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
