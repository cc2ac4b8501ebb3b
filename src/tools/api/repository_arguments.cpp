#include "tools/api/repository_arguments.hpp"

namespace hubward::tools {

api::Binding<RepoArgs> owner() {
  return api::required("owner", &RepoArgs::owner, "", {.format = StringFormat::slug});
}

api::Binding<RepoArgs> repo() {
  return api::required("repo", &RepoArgs::repo, "", {.format = StringFormat::slug});
}

api::Binding<PageArgs> page() { return api::optional("page", &PageArgs::page, "", positive_int); }

api::Binding<PageArgs> per_page() {
  return api::optional("perPage", &PageArgs::per_page, "",
                       {.minimum = 1, .maximum = github::max_page_size, .zero_is_absent = true});
}

}  // namespace hubward::tools
