#include "frontends/hook/checkouts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "protocols/git/address.hpp"

namespace hubward::guard {
namespace {

/// Each path costs a few system calls, and the hook runs before every command.
constexpr std::size_t max_paths_followed = 64;

class CheckoutCollector {
 public:
  explicit CheckoutCollector(std::string_view host) : host_(host) {}

  /// Returns whether the path lies in a checkout.
  bool add(const Path& path) {
    const std::optional<git::GitFolder> checkout = git::find_git_folder(path);
    if (!checkout) return false;
    std::string_view top = (checkout->top.empty() ? checkout->git_dir : checkout->top).native();
    if (top.size() > 1) consume_suffix(top, "/");
    if (std::ranges::count(tops_, top) > 0) return true;
    tops_.emplace_back(top);
    for (std::string& remote : git::remotes_on(host_, *checkout)) {
      actions_.push_back({.effect = policy::Effect::work_in,
                          .repository = std::move(remote),
                          .paths = {tops_.back()}});
    }
    return true;
  }

  policy::Actions take() && { return std::move(actions_); }

 private:
  std::string_view host_;
  std::vector<std::string> tops_;
  policy::Actions actions_;
};

}  // namespace

policy::Actions checkouts_used_by(const policy::Actions& actions, const Path& directory,
                                  const Path& home, std::string_view host) {
  CheckoutCollector collector(host);
  Path here = directory.lexically_normal();
  bool is_in_checkout = collector.add(here);
  std::size_t followed = 0;
  for (const policy::Action& action : actions) {
    if (action.effect != policy::Effect::run || !action.invocation) continue;
    const std::string& program = action.invocation->program;
    const bool moves = program == "cd" || program == "pushd";
    for (const policy::Invocation::Operand& operand : action.invocation->operands) {
      if (!operand.text || operand.text->empty()) continue;
      std::string_view word = *operand.text;
      const bool leads_out = contains("/~", word.front()) || word.starts_with("..");
      if (is_in_checkout && !leads_out && !moves) continue;
      if (++followed > max_paths_followed) return std::move(collector).take();
      const Path path = (consume_prefix(word, "~/") ? home / word : here / word).lexically_normal();
      if (!leads_out && !is_present(path)) continue;
      const bool is_checkout = collector.add(path);
      if (moves) {
        here = path;
        is_in_checkout = is_checkout;
      }
    }
  }
  return std::move(collector).take();
}

}  // namespace hubward::guard
