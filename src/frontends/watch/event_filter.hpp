// The watch applies the same repository filter, rules, lockdown and redaction as the tools do.
#pragma once

#include "frontends/watch/context.hpp"
#include "frontends/watch/event.hpp"
#include "tools/output/lockdown.hpp"

namespace hubward::watch {

class EventFilter {
 public:
  EventFilter(const Context& context, const Deadline& deadline);

  /// Fails unless a tool could read the repository without approval, going by cached metadata.
  Result<> authorize(const std::string& repository) const;
  /// Tells the enforcer how the reading of a repository has ended.
  void report(const std::string& repository, const Result<>& result) const;

  /// Makes an event that has GitHub's raw texts safe to store and send.
  void sanitize(Event& event, const enforce::RepoInfo& repository);
  [[nodiscard]] Event error_event(const std::string& repository, const Error& error) const;

  [[nodiscard]] api::RepoInfoFetcher& repo_fetcher() { return repo_fetcher_; }

 private:
  [[nodiscard]] enforce::Request request_for(const std::string& repository) const;
  [[nodiscard]] std::string clean_text(std::string text, std::size_t characters) const;

  const Context& context_;
  enforce::Session session_{{.name = "watch"}};
  Notify no_progress_ = ignore_progress;
  api::RepoInfoFetcher repo_fetcher_;
  api::Lockdown lockdown_;
};

}  // namespace hubward::watch
