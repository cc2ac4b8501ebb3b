#include "guard/programs/gh/commands.hpp"

#include <array>

#include "base/text.hpp"
#include "shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

template <Effect effect>
void always(const GhCall& call) {
  call.add(effect, call.named);
}

void if_given(const GhCall& call, std::string_view name, Effect effect) {
  if (const Option* option = call.arguments.find(name)) {
    call.add(effect, option->span);
  } else if (call.arguments.open_word) {
    call.reader.suspect(effect, *call.arguments.open_word, "its options are not spelt out");
  }
}

void gh_pr_close(const GhCall& call) { if_given(call, "delete-branch", Effect::delete_ref); }

void gh_pr_merge(const GhCall& call) {
  if (!call.arguments.has("disable-auto")) call.add(Effect::merge, call.named);
}

void gh_repo_edit(const GhCall& call) {
  const Field* visibility = call.arguments.value("visibility");
  if (visibility == nullptr || equal_ignoring_case(visibility->text, "public")) {
    if_given(call, "visibility", Effect::make_public);
  } else if (!shell::is_known(visibility->text)) {
    call.reader.suspect(Effect::make_public, visibility->span, "the visibility is not spelt out");
  }
}

void gh_repo_create(const GhCall& call) {
  if (call.arguments.has("source") || call.arguments.has("template")) {
    if_given(call, "public", Effect::publish);
  }
}

/// With a repository named it resets a branch on GitHub, and otherwise the local one.
void gh_repo_sync(const GhCall& call) {
  if_given(call, "force",
           call.arguments.operands.empty() ? Effect::hard_reset : Effect::force_push);
}

void gh_auth_status(const GhCall& call) { if_given(call, "show-token", Effect::reveal_token); }

void gh_config_get(const GhCall& call) {
  if (call.arguments.operand(0) == "oauth_token") {
    call.add(Effect::reveal_token, call.reader.span());
  }
}

constexpr auto gh_table = std::to_array<GhCommand>({
    {"api", "",
     "X,method= f,raw-field= F,field= H,header= input= q,jq= t,template= p,preview= cache= "
     "hostname= i,include",
     gh_api},
    {"pr", "close", "c,comment= d,delete-branch", gh_pr_close},
    {"pr", "merge",
     "A,author-email= b,body= F,body-file= t,subject= match-head-commit= d,delete-branch m,merge "
     "r,rebase s,squash",
     gh_pr_merge},
    {"repo", "delete", "", always<Effect::delete_repository>},
    {"repo", "archive", "y,yes", always<Effect::archive_repository>},
    {"repo", "edit",
     "visibility= d,description= h,homepage= add-topic= remove-topic= default-branch= "
     "squash-merge-commit-message=",
     gh_repo_edit},
    {"repo", "create new",
     "d,description= g,gitignore= h,homepage= l,license= r,remote= s,source= t,team= p,template= "
     "c,clone",
     gh_repo_create},
    {"repo", "sync", "b,branch= s,source=", gh_repo_sync},
    {"release", "delete", "y,yes", always<Effect::delete_release>},
    {"release", "delete-asset", "y,yes", always<Effect::delete_release_asset>},
    {"secret", "delete remove", "a,app= e,env= o,org= u,user", always<Effect::delete_secret>},
    {"ssh-key", "delete", "y,yes", always<Effect::delete_ssh_key>},
    {"gpg-key", "delete", "y,yes", always<Effect::delete_gpg_key>},
    {"auth", "token", "h,hostname= u,user=", always<Effect::reveal_token>},
    {"auth", "git-credential", "", always<Effect::reveal_token>},
    {"auth", "status", "h,hostname= t,show-token a,active json= jq= template=", gh_auth_status},
    {"config", "get", "h,host=", gh_config_get},
    {"alias", "set", "s,shell", gh_alias_set},
    {"alias", "import", "", gh_alias_import},
});

}  // namespace

std::span<const GhCommand> gh_commands() { return gh_table; }

}  // namespace hubward::guard::programs
