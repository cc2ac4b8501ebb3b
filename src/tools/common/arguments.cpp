#include "tools/common/arguments.hpp"

namespace hubward::tools {

gate::Binding<InRepository> owner() {
  return gate::required("owner", &InRepository::owner, "", {.form = Form::slug});
}

gate::Binding<InRepository> repo() {
  return gate::required("repo", &InRepository::repo, "", {.form = Form::slug});
}

gate::Binding<Paged> page() { return gate::optional("page", &Paged::page, "", a_number); }

gate::Binding<Paged> per_page() {
  return gate::optional("perPage", &Paged::per_page, "",
                        {.minimum = 1, .maximum = github::largest_page, .zero_is_absent = true});
}

}  // namespace hubward::tools
