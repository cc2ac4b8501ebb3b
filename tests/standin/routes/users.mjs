export const graphql = {
  viewer: (_, { caller }) => ({ login: caller.login }),
};
