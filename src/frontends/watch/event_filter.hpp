// What the gate does for a tool, done for the watch: reach and rules, lockdown, redaction.
#pragma once

#include "frontends/watch/dependencies.hpp"
#include "frontends/watch/event.hpp"
#include "tools/output/lockdown.hpp"

namespace hubward::watch {

class Screening {
 public:
  Screening(const Means& means, const Deadline& deadline);

  /// Fails unless a tool could read the repository with nobody asked. It goes by what is known.
  Result<> admit(const std::string& repository) const;
  /// Tells the enforcer how the reading of a repository has ended.
  void report(const std::string& repository, const Result<>& result) const;

  /// Makes an event of GitHub's texts fit to be stored and sent.
  void finish(Event& event, const enforce::Repository& repository);
  [[nodiscard]] Event error_in(const std::string& repository, const Error& error) const;

  [[nodiscard]] gate::Surveyor& surveyor() { return surveyor_; }

 private:
  [[nodiscard]] enforce::Request request_for(const std::string& repository) const;
  [[nodiscard]] std::string tidied(std::string text, std::size_t characters) const;

  const Means& means_;
  enforce::Session session_{{.name = "watch"}};
  Notify silence_ = tell_nobody;
  gate::Surveyor surveyor_;
  gate::Lockdown lockdown_;
};

}  // namespace hubward::watch
