#include "classify/shell/programs/gh/commands.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "classify/github/search.hpp"
#include "classify/shell/programs/git/push.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

void gh_read(const GhCall& call) { call.add_read(); }

/// For a command that sends no text, or a secret that is meant to be sent.
void gh_write(const GhCall& call) { call.add_write(); }

void gh_send(const GhCall& call) { call.add_write(text_of(call)); }

std::string text_with_operands(const GhCall& call) {
  std::string text = text_of(call);
  for (const Field& operand : call.arguments.operands) add_line(text, operand.text);
  return text;
}

void gh_send_operands(const GhCall& call) { call.add_write(text_with_operands(call)); }

void gh_list(const GhCall& call) {
  Repositories all = call.repositories;
  if (const Field* query = call.arguments.value("search")) {
    // gh puts its own `repo:` beside the query, which may name more.
    all.merge(scopes_of(call, query->text));
  }
  call.with_repos(std::move(all)).add_read();
}

void gh_search(const GhCall& call) {
  std::string query = shell::joined(call.arguments.operands).text;
  Repositories scopes = scopes_of(call, query);
  for (const Option& option : call.arguments.options) {
    if (option.value && is_among(option.name, "repo owner")) {
      scopes.merge(scopes_of(call, option.name + ':' + option.value->text));
    }
  }
  if (scopes.empty() || call.arguments.dynamic_option) scopes.insert("");
  const std::vector<std::string> visibilities =
      shell::texts_of(call.arguments.values("visibility"));
  if (visibilities == std::vector<std::string>{"public"}) query += " is:public";
  const bool finds_text =
      is_among(call.command.substr(call.command.find(' ') + 1), "code commits issues prs");
  for (const std::string& scope : scopes) {
    add_classified(
        call.classifier,
        {classify::read_of(scope, finds_text && classify::may_find_private_data(scope, query))},
        call.name_span);
  }
}

/// `gh status` shows issues and notifications from any repository.
void gh_status(const GhCall& call) {
  for (const std::string& scope : call.repositories) {
    add_classified(call.classifier, {classify::read_of(scope, true)}, call.name_span);
  }
}

void gh_comment(const GhCall& call) {
  if (!call.add_write_if_given(call.command.starts_with("discussion") ? "delete" : "delete-last")) {
    gh_send(call);
  }
}

void gh_close(const GhCall& call) {
  call.add_write();
  if (call.arguments.has("comment")) gh_send(call.with_command("issue comment"));
}

void gh_issue_transfer(const GhCall& call) {
  const std::string_view item = call.arguments.operand(0);
  const GhCall source = call.with_repos(
      contains(item, "://") ? Repositories{resolve_repo(call, item)} : base_repo(call));
  source.add_read();
  source.add_write();
  // The other repository is on the issue's host.
  GhCall target = call.with_command("issue create");
  if (std::string_view repo = *source.repositories.begin(); std::ranges::count(repo, '/') > 1) {
    target.host = take_until(repo, '/');
  }
  target.with_repos({resolve_repo(target, call.arguments.operand(1))}).add_write();
}

void gh_issue_develop(const GhCall& call) {
  call.add_read();
  if (call.arguments.has("list")) return;
  const Field* other = call.arguments.value("branch-repo");
  gh_send(other != nullptr ? call.with_repos({resolve_repo(call, other->text)}) : call);
}

/// If no remote has the branch yet, gh on a terminal offers to push it to any of them.
void gh_pr_create(const GhCall& call) {
  if (!call.arguments.has("dry-run")) gh_send(call);
  if (call.arguments.has("head") || call.settings.history().is_head_pushed()) return;
  const Remotes remotes(call.classifier, call.settings);
  std::map<std::string, std::string> heads;
  for (const std::string& name : remotes.names()) {
    for (const std::string& head : remotes.pushed_to(name)) heads.emplace(head, name);
  }
  const auto parts = [](const std::string& repo) { return std::ranges::count(repo, '/'); };
  for (const auto& [head, remote] : heads) {
    if (head.starts_with('/') || parts(head) > std::max(1L, parts(*call.repositories.begin()))) {
      continue;
    }
    report_push_of_head(call.classifier, call.settings, remote, head, call.name_span);
  }
}

void gh_pr_checkout(const GhCall& call) {
  call.add_read();
  if (call.arguments.has("worktree")) return;
  const std::string_view item = call.arguments.operand(0);
  const bool is_branch = !parse_integer(item) && item.find_first_of(":#") == std::string_view::npos;
  const std::string head = is_branch ? std::string(item) : std::string{shell::unknown::text};
  call.settings.remember_branch(call.arguments.value_or("branch", head));
}

/// gh takes a number, an address or a branch, and by default the branch that is checked out.
GhCall on_pull_request(const GhCall& call) {
  std::string_view item = call.arguments.operand(0);
  if (const std::size_t at = item.find("/pull/");
      at != std::string_view::npos && contains(item, "://")) {
    item.remove_prefix(at + std::string_view("/pull/").size());
    item = item.substr(0, item.find_first_of("/?#"));
  }
  consume_prefix(item, "#");
  if (!item.empty()) return call.with_item(item);
  const std::vector<std::string> branches = call.settings.history().branches();
  const bool is_certain = branches.size() == 1 && !parse_integer(branches.front());
  return call.with_item(is_certain ? branches.front() : "");
}

void gh_pr_close(const GhCall& call) {
  gh_close(call);
  on_pull_request(call).add_write_if_given("delete-branch");
}

void gh_pr_merge(const GhCall& call) {
  if (call.add_write_if_given("disable-auto") && !call.arguments.dynamic_option) return;
  gh_send(on_pull_request(call));
  // The prompt quotes the pull request, and an agent may hand its prompt to the model.
  call.add_read();
}

void gh_run_rerun(const GhCall& call) {
  const Option* failed = call.arguments.find("failed");
  const bool only_failed = failed != nullptr && !failed->value && !call.arguments.has("job") &&
                           !call.arguments.dynamic_option;
  gh_write(only_failed ? call.with_command("run rerun --failed") : call);
}

/// A tag, and then files, each perhaps with `#label`.
void gh_send_assets(const GhCall& call) {
  std::string text = text_with_operands(call);
  for (const Field& file : call.arguments.operands_from(1)) {
    add_line(text, content_to_scan(call.classifier, file.text.substr(0, file.text.find('#'))));
  }
  call.with_item(call.command == "release upload" ? call.arguments.operand(0) : "").add_write(text);
}

void gh_gist_create(const GhCall& call) {
  send_files(call, text_of(call), call.arguments.operands, call.arguments.operands.empty());
}

void gh_gist_edit(const GhCall& call) {
  send_files(call, text_of(call), call.arguments.operands_from(1), false);
}

void gh_variable_set(const GhCall& call) {
  send_files(call, text_with_operands(call), {}, !call.arguments.has_any("body env-file"));
}

void gh_workflow_run(const GhCall& call) {
  send_files(call, text_of(call), {}, call.arguments.has("json"));
}

void gh_label_clone(const GhCall& call) {
  call.with_repos(operand_repo(call)).add_read();
  call.add_write();
}

void gh_project_copy(const GhCall& call) {
  const Field* source = call.arguments.value("source-owner");
  call.with_repos({source != nullptr ? resolve_account(call, source->text) : ""}).add_read();
  gh_send(call);
}

void gh_project_link(const GhCall& call) {
  if (!call.add_write_if_given("team")) call.add_write();
}

void gh_repo_list(const GhCall& call) {
  call.with_repos({resolve_account(call, call.arguments.operand(0))}).add_read();
}

/// For `repo deploy-key` and the like, which have verbs of their own.
void gh_subcommand(const GhCall& call) {
  const std::string_view verb = canonical_gh_name(call.arguments.operand(0));
  if (is_among(verb, "list view")) {
    call.add_read();
  } else if (!verb.empty()) {
    call.with_command(fmt::format("{} {}", call.command, verb)).add_write();
  }
}

void gh_skill_publish(const GhCall& call) {
  if (!call.arguments.has("dry-run") || call.arguments.dynamic_option) call.add_write();
}

/// Returns whether the words are all of `GH_TOKEN=$(…) PROGRAM`, apart from the program.
bool is_token_for_program(std::string_view text, Span words) {
  std::string_view before = text.substr(0, words.begin);
  std::string_view after = text.substr(words.end);
  if (!consume_suffix(before, "$(") || !consume_prefix(after, ")")) return false;
  if (consume_suffix(before, "\"") != consume_prefix(after, "\"") || !consume_suffix(before, "="))
    return false;
  const std::string_view name = before.substr(before.find_last_of(" \t\n;&|(") + 1);
  after = after.substr(std::min(after.find_first_not_of(" \t"), after.size()));
  return std::ranges::count(token_variables, name) > 0 && !after.empty() &&
         (is_alphanumeric(after.front()) || contains("./", after.front()));
}

void gh_auth_token(const GhCall& call) {
  Classifier& classifier = call.classifier;
  const bool is_passed = classifier.shell().script().empty() &&
                         is_token_for_program(classifier.shell().text(), classifier.span());
  classifier.add(is_passed ? Effect::pass_token : Effect::reveal_token, call.name_span);
  if (is_passed) classifier.print_unknown(shell::unknown::secret);
}

void gh_auth_status(const GhCall& call) {
  if (const Option* given = call.arguments.find("show-token")) {
    call.classifier.add(Effect::reveal_token, given->span);
  } else if (call.arguments.dynamic_option) {
    call.classifier.add_possible(Effect::reveal_token, *call.arguments.dynamic_option,
                                 unknown_options);
  }
}

void gh_config_get(const GhCall& call) {
  if (call.arguments.operand(0) == "oauth_token") {
    call.classifier.add(Effect::reveal_token, call.classifier.span());
  }
}

// A command that is missing here counts as a write, and needs approval unless the table of
// operations lists it.
constexpr auto gh_table = std::to_array<GhCommand>({
    {"api", "",
     "X,method= f,raw-field= F,field= H,header= input= p,preview= cache= hostname= i,include",
     gh_api, no_repo},
    {"status", "", "o,org= e,exclude=", gh_status, owner_account},
    {"search", "code commits issues prs repos",
     "owner= L,limit= B,base= H,head= w,web app= assignee= author= author-date= author-email= "
     "author-name= checks= closed= commenter= comments= committer= committer-date= "
     "committer-email= committer-name= created= extension= filename= followers= forks= "
     "good-first-issues= hash= help-wanted-issues= include-forks= interactions= involves= label= "
     "language= license= match= mentions= merged-at= milestone= number-topics= order= parent= "
     "project= reactions= review= review-requested= reviewed-by= search-type= size= sort= stars= "
     "state= team-mentions= topic= tree= updated= visibility=",
     gh_search, no_repo},

    {"issue pr discussion", "list",
     "a,assignee= l,label= s,state= L,limit= A,author= app= mention= m,milestone= S,search= "
     "B,base= H,head= d,draft w,web type= after= c,category= order= sort=",
     gh_list},
    {"issue pr discussion", "view status diff checks",
     "c,comments w,web i,interval= color= e,exclude= after= L,limit= order=", gh_read, item_repos},
    {"issue pr discussion", "comment", "b,body= F,body-file= attach= e,editor w,web", gh_comment,
     item_repos},
    {"issue discussion", "create",
     "t,title= b,body= F,body-file= a,assignee= l,label= p,project= m,milestone= recover= "
     "T,template= e,editor w,web attach= blocked-by= blocking= parent= type= c,category=",
     gh_send},
    {"issue pr discussion", "edit",
     "t,title= b,body= F,body-file= B,base= add-reviewer= remove-reviewer= add-assignee= "
     "remove-assignee= add-label= remove-label= add-project= remove-project= m,milestone= attach= "
     "add-blocked-by= remove-blocked-by= add-blocking= remove-blocking= add-sub-issue= "
     "remove-sub-issue= parent= type= c,category=",
     gh_send, item_repos},
    {"pr", "close", "c,comment= d,delete-branch", gh_pr_close, item_repos},
    {"issue pr", "close reopen ready lock unlock pin unpin update-branch delete",
     "c,comment= r,reason= duplicate-of=", gh_close, item_repos},
    {"issue", "transfer", "", gh_issue_transfer, no_repo},
    {"issue", "develop", "branch-repo= b,base= c,checkout l,list n,name= i,issue-repo= worktree=",
     gh_issue_develop, item_repos},
    {"pr", "create",
     "t,title= b,body= F,body-file= B,base= H,head= r,reviewer= a,assignee= l,label= p,project= "
     "m,milestone= recover= T,template= d,draft e,editor f,fill w,web attach=",
     gh_pr_create},
    {"pr", "revert", "t,title= b,body= F,body-file= d,draft", gh_send, item_repos},
    {"pr", "checkout co", "b,branch= f,force worktree=", gh_pr_checkout, item_repos},
    {"co", "", "b,branch= f,force worktree=", gh_pr_checkout, item_repos},
    {"pr", "review", "a,approve r,request-changes c,comment b,body= F,body-file=", gh_send,
     item_repos},
    {"pr", "merge",
     "A,author-email= b,body= F,body-file= t,subject= match-head-commit= d,delete-branch m,merge "
     "r,rebase s,squash",
     gh_pr_merge, item_repos},

    {"repo", "view", "b,branch= w,web", gh_read, operand_repo},
    {"repo", "read-file read-dir", "ref= o,output=", gh_read},
    {"repo", "list", "L,limit= l,language= topic= visibility=", gh_repo_list, no_repo},
    {"repo", "clone", "u,upstream-remote-name=", gh_repo_clone, operand_repo},
    {"repo", "fork", "remote-name= org= fork-name=", gh_repo_fork, operand_repo},
    {"repo", "delete archive unarchive", "y,yes", gh_write, operand_repo},
    {"repo", "rename", "y,yes", gh_send_operands},
    {"repo", "edit",
     "visibility= d,description= h,homepage= add-topic= remove-topic= default-branch= "
     "squash-merge-commit-message= template",
     gh_send, operand_repo},
    {"repo", "create",
     "d,description= g,gitignore= h,homepage= l,license= r,remote= s,source= t,team= p,template= "
     "c,clone",
     gh_repo_create, no_repo},
    {"repo", "sync", "b,branch= s,source=", gh_repo_sync, operand_repo},
    {"repo", "set-default", "u,unset v,view", gh_repo_set_default, no_repo},
    {"repo", "deploy-key autolink", "t,title=", gh_subcommand},

    {"release", "list view download verify verify-asset",
     "L,limit= O,output= D,dir= p,pattern= A,archive= order= format= w,web", gh_read},
    {"release", "create upload edit",
     "t,title= n,notes= F,notes-file= target= tag= discussion-category= notes-start-tag= d,draft "
     "p,prerelease",
     gh_send_assets},
    {"release", "delete delete-asset", "y,yes", gh_write},
    {"run", "list",
     "L,limit= w,workflow= b,branch= u,user= e,event= created= c,commit= s,status=", gh_read},
    {"run", "view watch download",
     "j,job= a,attempt= i,interval= D,dir= n,name= p,pattern=", gh_read},
    {"run", "rerun", "j,job= d,debug", gh_run_rerun},
    {"run", "cancel delete", "", gh_write},
    {"workflow", "list view", "L,limit= r,ref=", gh_read},
    {"workflow", "run", "r,ref= F,field= f,raw-field= json", gh_workflow_run},
    {"cache", "list", "L,limit= O,order= S,sort= k,key= r,ref=", gh_read},
    {"agent-task", "create", "b,base= F,from-file= a,custom-agent=", gh_send_operands},
    {"agent-task", "list view", "L,limit=", gh_read, no_repo},
    {"copilot", "", "", gh_unlisted},
    {"label", "list", "L,limit= S,search= order= sort=", gh_read},
    {"label", "create edit delete", "d,description= c,color= n,name=", gh_send_operands},
    {"label", "clone", "", gh_label_clone},
    {"secret variable", "list get", "a,app= e,env= o,org= u,user", gh_read, scope_repo},
    {"variable", "set", "e,env= o,org= v,visibility= r,repos= b,body= f,env-file=", gh_variable_set,
     scope_repo},
    {"secret variable", "set delete",
     "a,app= e,env= o,org= u,user v,visibility= r,repos= b,body= f,env-file=", gh_write,
     scope_repo},
    {"ruleset", "list view check", "L,limit= o,org=", gh_read, scope_repo},
    {"attestation", "verify download",
     "o,owner= hostname= b,bundle= cert-identity= i,cert-identity-regex= cert-oidc-issuer= "
     "custom-trusted-root= d,digest-alg= format= L,limit= predicate-type= signer-digest= "
     "signer-repo= signer-workflow= source-digest= source-ref=",
     gh_search, no_repo},
    {"project", "list view field-list item-list",
     "owner= L,limit= format= query= field= field-id=", gh_read, owner_account},
    {"project", "copy", "source-owner= target-owner= title= format=", gh_project_copy,
     owner_account},
    {"project", "link unlink", "owner= T,team=", gh_project_link, owner_account},
    {"project", "*",
     "owner= title= body= readme= d,description= name= text= single-select-options= visibility= "
     "url= id= field= field-id= value= project-id= number= date= single-select-option-id= "
     "iteration-id= data-type= format=",
     gh_send, owner_account},
    {"gist", "create", "d,desc= f,filename= p,public w,web", gh_gist_create, no_repo},
    {"gist", "edit", "a,add= d,desc= f,filename= r,remove=", gh_gist_edit, no_repo},
    {"gist", "rename delete", "", gh_send_operands, no_repo},
    {"ssh-key gpg-key", "add delete", "t,title= type= y,yes", gh_write, no_repo},
    {"codespace", "ports", "c,codespace= repo-owner=", gh_subcommand, no_repo},
    {"skill", "install add preview show", "agent= dir= pin= scope=", gh_read, operand_repo},
    {"skill", "publish", "tag=", gh_skill_publish},

    {"auth", "token git-credential", "h,hostname= u,user=", gh_auth_token, no_repo},
    {"auth", "status", "h,hostname= t,show-token a,active", gh_auth_status, no_repo},
    {"config", "get", "h,host=", gh_config_get, no_repo},
    {"alias", "set", "s,shell", gh_alias_set, no_repo},
    {"alias", "import", "", gh_alias_import, no_repo},

    // These stay on this machine, or read nothing of a repository.
    {"auth", "login logout refresh setup-git switch", "h,hostname="},
    {"alias config", "list delete set clear-cache"},
    {"extension", "browse create install list delete uninstall search upgrade"},
    {"skill", "list search update"},
    {"repo", "gitignore license credits garden"},
    {"gist", "list view clone"},
    {"ssh-key gpg-key org codespace", "list view logs"},
    {"attestation", "trusted-root inspect"},
    {"preview", "prompter"},
    {"browse version licenses credits actions accessibility a11y environment exit-codes formatting "
     "mintty reference telemetry",
     ""},
});

}  // namespace

std::string_view canonical_gh_name(std::string_view word) {
  constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"ls", "list"},
       {"new", "create"},
       {"remove", "delete"},
       {"agent-tasks agent agents", "agent-task"},
       {"at", "attestation"},
       {"cs", "codespace"},
       {"ext extensions", "extension"},
       {"rs", "ruleset"},
       {"skills", "skill"}});
  const auto* found =
      std::ranges::find_if(synonyms, [&](const auto& one) { return is_among(word, one.first); });
  return found == synonyms.end() ? word : found->second;
}

bool is_gh_noun(std::string_view noun) {
  return std::ranges::any_of(gh_table,
                             [&](const GhCommand& one) { return is_among(noun, one.nouns); });
}

const GhCommand* find_gh_command(std::string_view noun, std::string_view verb) {
  const auto* found = std::ranges::find_if(gh_table, [&](const GhCommand& one) {
    return is_among(noun, one.nouns) &&
           (one.verbs.empty() || is_among(verb, one.verbs) || (one.verbs == "*" && !verb.empty()));
  });
  return found == gh_table.end() ? nullptr : found;
}

/// `own` appears twice, because the first entry wins for a long name and the last for a letter.
std::string gh_options(std::string_view own) {
  return fmt::format("{0} R,repo= q,jq= t,template= json= {0}", own);
}

void gh_unlisted(const GhCall& call) { send_files(call, text_with_operands(call), {}, true); }

}  // namespace hubward::guard::programs
