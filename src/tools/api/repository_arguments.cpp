#include "tools/api/repository_arguments.hpp"

namespace hubward::tools {

api::Binding<InRepository> owner() {
  return api::required("owner", &InRepository::owner, "", {.form = StringFormat::slug});
}

api::Binding<InRepository> repo() {
  return api::required("repo", &InRepository::repo, "", {.form = StringFormat::slug});
}

api::Binding<Paged> page() { return api::optional("page", &Paged::page, "", a_number); }

api::Binding<Paged> per_page() {
  return api::optional("perPage", &Paged::per_page, "",
                       {.minimum = 1, .maximum = github::largest_page, .zero_is_absent = true});
}

}  // namespace hubward::tools
