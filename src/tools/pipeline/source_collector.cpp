#include "tools/pipeline/source_collector.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "protocols/git/address.hpp"

namespace hubward::api {
namespace {

using policy::Visibility;

/// URLs are left out, since the leak check would match any of them against any other.
void append_strings(std::string& text, const Json& value) {
  for_each_string(value, [&](const std::string& part) {
    if (!part.starts_with("http") || contains(part, ' ')) text.append(part) += '\n';
  });
}

/// Returns whether the item belongs to an account and is public by default, as a gist is.
bool is_published_by_account(const Item& item) {
  return !item.spec.private_if.empty() && !item.spec.repository.empty() &&
         !contains(item.repository, '/');
}

}  // namespace

policy::Actions checkout_actions(const Path& directory, std::string_view host) {
  policy::Actions actions;
  std::optional<git::GitFolder> checkout = git::find_git_folder(directory);
  if (!checkout) return actions;
  for (std::string& remote : git::remotes_on(host, *checkout)) {
    actions.push_back({.effect = policy::Effect::work_in,
                       .repository = std::move(remote),
                       .paths = {checkout->top},
                       .means = policy::Means::tool});
  }
  return actions;
}

void SourceCollector::add(const std::string& origin, Visibility stated) {
  // A local repository counts as its remotes.
  const policy::Actions remotes = origin.starts_with('/')
                                      ? checkout_actions(origin, enforcer_.repo_info().host())
                                      : policy::Actions();
  for (const policy::Action& remote : remotes) add(remote.repository);
  const bool is_members_only =
      !origin.empty() && !contains(origin, '/') && stated != Visibility::public_;
  if (remotes.empty())
    texts_.try_emplace({origin, is_members_only ? Visibility::private_ : stated});
}

void SourceCollector::add_result(Json& data, const ResultFilter& filter) {
  std::vector<std::string> origins;
  const auto is_from_elsewhere = [&](const Item& item) {
    return item.value.is_object() && !item.spec.repository.empty() &&
           !is_published_by_account(item) && filter.is_allowed(item);
  };
  for_each_item(data, filter.items, filter.repository, [&](const Item& item) {
    if (is_from_elsewhere(item) && std::ranges::count(origins, item.repository) == 0) {
      origins.emplace_back(item.repository);
    }
    has_public_ |= is_published_by_account(item);
    if (!item.spec.private_if.empty() && member(item.value, item.spec.private_if) == true &&
        filter.is_allowed(item)) {
      append_strings(texts_[{std::string(item.repository), Visibility::private_}], item.value);
    }
  });
  const std::size_t total = origins.size();
  repo_fetcher_.drop_public(origins);
  has_public_ |= origins.size() < total;

  // Content from the call's own sources may appear anywhere in its result.
  for (auto& [source, text] : texts_) {
    const bool is_private = enforcer_.repo_info()
                                .audience_of(source.first, repo_fetcher_.look_up(), source.second)
                                .is_private();
    if (is_private && text.empty()) append_strings(text, data);
  }
  for_each_item(data, filter.items, filter.repository, [&](const Item& item) {
    if (!is_from_elsewhere(item) || std::ranges::count(origins, item.repository) == 0) return;
    if (equal_ignoring_case(item.repository, filter.repository) && !texts_.empty()) return;
    const bool is_account = !item.repository.empty() && !contains(item.repository, '/');
    append_strings(texts_[{std::string(item.repository),
                           is_account ? Visibility::private_ : Visibility::unknown}],
                   item.value);
  });
}

Result<> SourceCollector::label_caller(const enforce::Caller& caller, bool has_failed) {
  for (const auto& [source, text] : texts_) {
    const auto& [origin, stated] = source;
    const policy::Audience audience =
        enforcer_.repo_info().audience_of(origin, repo_fetcher_.look_up(), stated);
    has_public_ |= audience.visibility == Visibility::public_ ||
                   (audience.visibility == Visibility::unknown && !origin.starts_with('/'));
    has_personal_ |= audience.visibility == Visibility::personal;
    const bool is_uncertain = audience.visibility == Visibility::unknown || !contains(origin, '/');
    if (!audience.is_private() || (has_failed && is_uncertain)) continue;
    TRY(enforcer_.labels().add(caller, {audience}, text));
    if (std::ranges::count(private_sources_, audience.name) == 0) {
      private_sources_.push_back(audience.name);
    }
  }
  return {};
}

Json SourceCollector::ifc_label(bool is_trusted) const {
  Json label = {
      {"integrity", has_public_ && !is_trusted ? "untrusted" : "trusted"},
      {"confidentiality", has_personal_ || !private_sources_.empty() ? "private" : "public"}};
  if (!private_sources_.empty()) label["sources"] = private_sources_;
  return label;
}

}  // namespace hubward::api
