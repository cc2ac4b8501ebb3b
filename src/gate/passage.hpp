// One call's way through the gate. passage.cpp has the way in, and passage_out.cpp the way out.
#pragma once

#include <optional>

#include "gate/escort.hpp"
#include "gate/gate.hpp"
#include "gate/lockdown.hpp"

namespace hubward::gate {

class Provenance;

class Passage {
 public:
  Passage(const Gate& gate, const Tool& tool, const Call& call);

  Answer go();
  /// The request that holds the call, if nobody has answered it.
  [[nodiscard]] const enforce::Request* waiting() const;
  /// Ends it, with its line in the audit log.
  void record(const Answer& answer);

 private:
  Result<Answer> attempt();
  Context context(github::Access access);
  [[nodiscard]] Notify paced(const Notify& progress) const;

  Result<> screen_arguments();
  Result<> screen_files(const Prepared& prepared);
  /// `refusal` stands if the rules deny `effect`. Otherwise it joins the call's actions.
  Result<> object(policy::Effect effect, const Result<>& refusal);
  /// Fails unless the intent may be carried out now.
  Result<> decide(Intent intent);
  Result<> announce();
  void note_action(const policy::Action& action);
  [[nodiscard]] std::string undoing() const;

  void keep_deed(Reply& reply);
  Result<> check_lockdown(const policy::Actions& actions);
  Result<Answer> present(Reply reply, const Tool::Way& way, const policy::Actions& actions);
  Answer present_failure(const Error& error, std::string_view output = {});
  [[nodiscard]] Answer present_held(const enforce::Request& request) const;
  Result<> label(Provenance& provenance, bool has_failed);

  const Gate& gate_;
  const Fixtures& fixtures_;
  const Tool& tool_;
  const Call& call_;
  Deadline deadline_;
  Notify progress_;
  Surveyor surveyor_;
  Escort escort_;
  Lockdown lockdown_;
  /// The caller is not shown what the trail reads, so those places must not label it.
  Escort trail_escort_;
  Trail trail_;
  enforce::Case case_;

  CheckedArguments arguments_;
  Inverse inverse_;
  /// Where it acts, redacted.
  std::string place_;
  std::vector<policy::Effect> objections_;
  enforce::Admission admission_;
  state::AuditEntry entry_;
};

}  // namespace hubward::gate
