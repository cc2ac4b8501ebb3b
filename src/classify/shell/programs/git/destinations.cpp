// Works out which refs a push updates, and to what, by git's rules for refspecs and their defaults.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/shell/programs/git/push.hpp"
#include "protocols/git/refspec.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard::programs {
namespace {

using git::Refspec;

/// A release tool, such as `npm version`, makes such a tag without the text showing it.
bool looks_like_version(std::string_view name) {
  const bool has_v = consume_prefix(name, "v");
  return !name.empty() && ((has_v && shell::is_unknown(name.front())) ||
                           (is_digit(name.front()) && (has_v || contains(name, '.'))));
}

class DestinationFinder {
 public:
  DestinationFinder(const GitCall& call, const std::string& remote)
      : call_(call),
        remote_(remote),
        history_(call.settings.history()),
        is_plumbing_(call.command != "push"),
        configured_(call.settings.all("remote." + remote + ".push")),
        modes_(is_plumbing_ ? std::vector<std::string>{"matching"}
                            : call.settings.possible("push.default")) {}

  Destinations find() && {
    const Arguments& arguments = call_.arguments;
    const Fields refspecs = arguments.operands_from(1);
    if (arguments.has("mirror")) {
      add_refspec("+refs/*");
    } else if (arguments.has_any("all branches")) {
      add_refspec(":");
    } else if (!refspecs.empty()) {
      add_explicit(refspecs);
    } else if (!arguments.has("tags")) {
      add_default();
    }
    if (arguments.has("tags")) add_refspec("refs/tags/*");
    if (follows_tags(call_)) add_new_annotated_tags();
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool spend(std::size_t bytes) const {
    return call_.classifier.shell().budget().spend(shell::Budget::units_per_word + bytes);
  }

  [[nodiscard]] bool has_mode(std::string_view names) const {
    return std::ranges::any_of(modes_, [&](const auto& mode) { return is_among(mode, names); });
  }

  void add(const std::string& ref, const Tips& tips, bool is_forced) {
    if (!spend(ref.size() + tips.size() * shell::Budget::units_per_word)) return;
    const auto [index, is_new] = indexes_.try_emplace(ref, found_.size());
    Destination& destination =
        is_new ? found_.emplace_back(Destination{ref}) : found_[index->second];
    destination.is_forced |= is_forced;
    std::ranges::copy(tips, std::back_inserter(destination.tips));
  }

  /// The whole name of the local ref, or of the one that the name is likely to mean by then.
  [[nodiscard]] std::string local_ref(std::string_view name) const {
    if (std::string ref = history_.find(name); !ref.empty()) return ref;
    if (name.starts_with("refs/")) return std::string(name);
    if (name.starts_with("heads/") || name.starts_with("tags/"))
      return fmt::format("refs/{}", name);
    return looks_like_version(name) ? tag_ref(name) : branch_ref(name);
  }

  /// git takes a ref that the remote has, and otherwise makes one of the source's kind.
  [[nodiscard]] std::string remote_ref(const Refspec& refspec) const {
    const std::string_view name = refspec.destination;
    const bool is_branch_there = history_.has(fmt::format("refs/remotes/{}/{}", remote_, name));
    if (name.starts_with("refs/")) return std::string(name);
    if (is_branch_there) return branch_ref(name);
    if (name.starts_with("heads/") || name.starts_with("tags/"))
      return fmt::format("refs/{}", name);
    const bool is_tag =
        history_.has(tag_ref(name)) || history_.find(refspec.source).starts_with(git::tag_prefix);
    return is_tag ? tag_ref(name) : branch_ref(name);
  }

  /// A name that is partly unknown may be any branch that fits it, or the present one.
  [[nodiscard]] Tips tips_of_name(std::string_view name) const {
    if (shell::is_known(name) || !history_.find(name).empty()) {
      const Tips tips = history_.tips_of(name);
      return tips.empty() && looks_like_version(name) ? history_.tips_of("HEAD") : tips;
    }
    Tips tips;
    if (!shell::known_prefix(name).empty() || !shell::known_suffix(name).empty()) {
      for (const std::string& ref : history_.refs_below(std::string(git::branch_prefix))) {
        if (spend(ref.size()) && shell::matches_glob(shell::as_glob(name), git::short_name(ref))) {
          tips.push_back(history_.tip_of(ref));
        }
      }
    }
    std::ranges::move(history_.tips_of("HEAD"), std::back_inserter(tips));
    return tips;
  }

  void add_pattern(const Refspec& refspec) {
    const std::string_view start = refspec.source.substr(0, refspec.source.find('*'));
    const std::string folder(start.starts_with("refs/") ? start.substr(0, start.rfind('/') + 1)
                                                        : "refs/");
    bool has_match = false;
    for (const std::string& ref : history_.refs_below(folder)) {
      if (!spend(ref.size() + refspec.source.size())) return;
      if (const std::optional<std::string> destination = refspec.destination_of(ref)) {
        has_match = true;
        add(*destination, history_.tips_of(ref), refspec.forces);
      }
    }
    // Another program of the text may yet make a tag.
    if (!has_match && refspec.destination.starts_with(git::tag_prefix)) {
      add(std::string(refspec.destination), {}, refspec.forces);
    }
  }

  void add_head(bool is_forced) {
    for (const std::string& branch : history_.branches()) {
      const std::string ref = branch_ref(branch);
      if (!branch.empty()) add(ref, tips_of_name(history_.has(ref) ? ref : branch), is_forced);
    }
  }

  void add_refspec(std::string_view text) {
    const Refspec refspec = Refspec::parse(text);
    if (refspec.is_negative()) return;
    if (refspec.is_matching()) {
      add_refspec(refspec.forces ? "+refs/heads/*" : "refs/heads/*");
    } else if (refspec.is_pattern()) {
      add_pattern(refspec);
    } else if (refspec.has_colon && !refspec.destination.empty()) {
      add(remote_ref(refspec), refspec.deletes() ? Tips() : history_.tips_of(refspec.source),
          refspec.forces);
    } else if (is_among(refspec.source, "HEAD @")) {
      add_head(refspec.forces);
    } else if (!refspec.source.empty()) {
      add(local_ref(refspec.source), tips_of_name(refspec.source), refspec.forces);
    }
  }

  /// Returns whether the settings are sure to give the ref a destination.
  bool add_mapped(const std::string& ref, bool is_forced) {
    for (const std::string& text : configured_) {
      const Refspec refspec = Refspec::parse(text);
      if (!spend(text.size() + ref.size()) || !refspec.has_colon) continue;
      if (const std::optional<std::string> destination = refspec.destination_of(ref)) {
        add(remote_ref({ref, *destination}), history_.tips_of(ref), is_forced || refspec.forces);
        return true;
      }
    }
    if (!ref.starts_with(git::branch_prefix) || !has_mode("upstream tracking")) return false;
    const std::vector<std::string> upstreams =
        call_.settings.all("branch." + git::short_name(ref) + ".merge");
    for (const std::string& upstream : upstreams) {
      add(remote_ref({ref, upstream}), history_.tips_of(ref), is_forced);
    }
    return !upstreams.empty() && modes_.size() == 1;
  }

  void add_explicit(Fields words) {
    const bool deletes = call_.arguments.has_any("delete D");
    for (std::size_t index = 0; index < words.size(); ++index) {
      std::string text = words[index].text;
      if (text == "tag" && index + 1 < words.size()) {
        text = tag_ref(words[++index].text);
      }
      const Refspec refspec = Refspec::parse(text);
      const bool is_name = !refspec.has_colon && !refspec.is_pattern() && !refspec.is_negative() &&
                           !is_among(refspec.source, "HEAD @");
      if (deletes) {
        add_refspec(':' + text);
      } else if (is_plumbing_ || !is_name ||
                 !add_mapped(local_ref(refspec.source), refspec.forces)) {
        add_refspec(text);
      }
    }
  }

  void add_default() {
    for (const std::string& refspec : configured_) add_refspec(refspec);
    if (!configured_.empty()) return;
    if (has_mode("matching")) add_refspec(":");
    if (modes_.size() == 1 && has_mode("matching nothing")) return;
    for (const std::string& branch : history_.branches()) {
      const std::string ref = branch_ref(branch);
      if (!branch.empty() && !add_mapped(ref, false)) {
        add(ref, tips_of_name(history_.has(ref) ? ref : branch), false);
      }
    }
  }

  void add_new_annotated_tags() {
    for (const auto& [ref, changes] : history_.state().changes) {
      if (changes.back().tip.tag_message) add(ref, {changes.back().tip}, false);
    }
  }

  const GitCall& call_;
  const std::string& remote_;
  History history_;
  bool is_plumbing_;
  std::vector<std::string> configured_;
  std::vector<std::string> modes_;
  Destinations found_;
  std::map<std::string, std::size_t> indexes_;
};

}  // namespace

Destinations destinations_of(const GitCall& call, const std::string& remote) {
  return DestinationFinder(call, remote).find();
}

bool follows_tags(const GitCall& call) {
  if (call.command != "push") return false;
  if (call.arguments.count("follow-tags") > 0) return call.arguments.has("follow-tags");
  return std::ranges::any_of(call.settings.possible("push.followtags"), git::is_true);
}

}  // namespace hubward::guard::programs
