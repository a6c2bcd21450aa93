// Next.js would otherwise take the repository around this example for its project.
export default { turbopack: { root: import.meta.dirname } };
