// hub, GitHub's older client. It has commands of its own, and hands all others to git.
#include <algorithm>
#include <array>

#include "classify/shell/programs/gh/commands.hpp"
#include "classify/shell/programs/programs.hpp"

namespace hubward::guard::programs {
namespace {

struct HubCommand {
  std::string_view noun;
  /// `*` stands for no verb, and for those that no earlier row has.
  std::string_view verb;
  /// gh's command that does the same, or "" if it only reads.
  std::string_view same_as;
  std::string_view options = "m,message= F,file= a,assignee= r,reviewer= l,labels= M,milestone=";
};

constexpr auto hub_commands = std::to_array<HubCommand>({
    {"api", "*", "api", "X,method= F,field= f,raw-field= H,header= input= cache-ttl="},
    {"delete", "*", "repo delete"},
    {"create", "*", "repo create", "p,private d,description= h,homepage= remote-name="},
    {"fork", "*", "repo fork", "org= remote-name="},
    {"pull-request", "*", "pr create",
     "m,message= F,file= b,base= h,head= i,issue= a,assignee= r,reviewer= l,labels= M,milestone="},
    {"issue", "create", "issue create"},
    {"issue", "update", "issue edit"},
    {"issue", "transfer", "issue transfer"},
    {"pr", "merge", "pr merge"},
    {"release", "create", "release create", "d,draft m,message= F,file= a,attach= t,commitish="},
    {"release", "edit", "release upload", "m,message= F,file= a,attach= t,commitish="},
    {"release", "delete", "release delete"},
    {"gist", "create", "gist create"},
    {"issue", "*"},
    {"pr", "*"},
    {"release", "*"},
    {"gist", "*"},
    {"ci-status", "*"},
});

void classify_hub_command(const GhCall& call) {
  if (call.command.empty()) {
    call.add_read();
  } else if (call.command == "api") {
    gh_api(call);
  } else {
    const Fields files = call.command == "gist create" ? Fields(call.arguments.operands) : Fields();
    send_files(call, text_of(call), files, false);
  }
}

}  // namespace

void hub(Classifier& classifier, Fields words) {
  const Arguments global = parse_arguments(words.subspan(1), "C= c=", Dialect::leading);
  const auto* command = std::ranges::find_if(hub_commands, [&](const HubCommand& one) {
    return one.noun == global.operand(0) &&
           (one.verb == "*" || std::ranges::any_of(global.operands, [&](const Field& word) {
              return word.text == one.verb;
            }));
  });
  if (command == hub_commands.end()) {
    git(classifier, words);
    return;
  }
  for (const Field& folder : global.values("C")) classifier.shell().change_directory(folder.text);
  Arguments arguments = parse_arguments(global.operands_from(1), command->options, Dialect::go);
  std::erase_if(arguments.operands, [&](const Field& word) { return word.text == command->verb; });
  classifier.print_unknown();
  const bool names_repository = is_among(command->noun, "delete create");
  classify_gh_command(
      classifier,
      {.handler = classify_hub_command, .find_repos = names_repository ? operand_repo : base_repo},
      arguments, merge_spans(words.front().span, global.operands.front().span),
      std::string(command->same_as));
}

}  // namespace hubward::guard::programs
