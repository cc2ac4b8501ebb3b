// What the tool runner does for a tool, done for the watch: reach and rules, lockdown, redaction.
#pragma once

#include "frontends/watch/context.hpp"
#include "frontends/watch/event.hpp"
#include "tools/output/lockdown.hpp"

namespace hubward::watch {

class EventFilter {
 public:
  EventFilter(const Context& context, const Deadline& deadline);

  /// Fails unless a tool could read the repository with nobody asked. It goes by what is known.
  Result<> admit(const std::string& repository) const;
  /// Tells the enforcer how the reading of a repository has ended.
  void report(const std::string& repository, const Result<>& result) const;

  /// Makes an event of GitHub's texts fit to be stored and sent.
  void finish(Event& event, const enforce::RepoInfo& repository);
  [[nodiscard]] Event error_in(const std::string& repository, const Error& error) const;

  [[nodiscard]] api::RepoInfoFetcher& repo_fetcher() { return repo_fetcher_; }

 private:
  [[nodiscard]] enforce::Request request_for(const std::string& repository) const;
  [[nodiscard]] std::string tidied(std::string text, std::size_t characters) const;

  const Context& context_;
  enforce::Session session_{{.name = "watch"}};
  Notify silence_ = ignore_progress;
  api::RepoInfoFetcher repo_fetcher_;
  api::Lockdown lockdown_;
};

}  // namespace hubward::watch
