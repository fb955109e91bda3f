/** The numbers written in the cells of a sweep's picture. */
export const cellsOf = (svg) =>
  [...svg.matchAll(/<text x="[\d.]+" y="[\d.]+" fill="#[0f]{6}">(\d+)/g)].map(([, n]) => Number(n));
