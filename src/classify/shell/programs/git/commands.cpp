#include "classify/shell/programs/git/commands.hpp"

#include <algorithm>
#include <array>

#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

void check_dynamic_verb(const GitCall& call) {
  if (!is_dynamic(call.arguments.operand(0))) return;
  call.classifier.shell().report_unknown(call.arguments.operands.front().span, unknown_git_command);
}

void git_submodule(const GitCall& call) {
  check_dynamic_verb(call);
  if (call.arguments.operand(0) == "add") git_submodule_add(call);
  if (call.arguments.operand(0) != "foreach") return;
  const Arguments inner =
      parse_arguments(call.arguments.operands_from(1), "h,help", Dialect::leading);
  if (inner.operands.empty() || inner.does_nothing) return;
  std::string start = call.classifier.shell().resolve(".");
  call.classifier.shell().change_directory(std::string{'.', '/', shell::unknown::data});
  const shell::Override walk(call.classifier.state().submodule_foreach,
                             std::pair(std::move(start), call.classifier.shell().resolve(".")));
  call.classifier.start_shell_with(inner.operands.front(), inner.operands_from(1));
}

void git_bisect(const GitCall& call) {
  check_dynamic_verb(call);
  if (call.arguments.operand(0) == "run") {
    call.classifier.start(call.arguments.operands_from(1));
  }
}

void git_for_each_repo(const GitCall& call) {
  call.classifier.start(shell::followed_by({{"git", call.name_span}}, call.arguments.operands));
}

void git_subtree(const GitCall& call) {
  const std::string remote(call.arguments.operand(1));
  if (is_among(call.arguments.operand(0), "add pull") && call.arguments.operands.size() > 2) {
    add_remote_read(call, remote);
  }
  if (call.arguments.operand(0) == "push") git_subtree_push(call);
}

void git_credential(const GitCall& call) {
  const std::string_view verb = call.arguments.operand(0);
  if (is_among(verb, "fill get")) call.classifier.add(Effect::reveal_token, call.classifier.span());
  check_dynamic_verb(call);
}

/// Scripts are often located through `$(git rev-parse --show-toplevel)`.
void git_rev_parse(const GitCall& call) {
  if (call.arguments.has("abbrev-ref") && call.arguments.operands.size() == 1 &&
      call.arguments.operand(0) == "HEAD") {
    print_branch(call);
    return;
  }
  if (!call.arguments.has("show-toplevel")) {
    call.classifier.print_unknown();
    return;
  }
  const std::optional<git::GitFolder>& folder = call.settings.folder();
  call.classifier.shell().print((folder && !folder->top.empty()
                                     ? folder->top.string()
                                     : std::string{'/', shell::unknown::data}) +
                                '\n');
}

constexpr auto commands = std::to_array<GitCommand>({
    {"push",
     "v,verbose q,quiet repo= all branches mirror d,delete tags n,dry-run porcelain f,force "
     "force-with-lease=? force-if-includes recurse-submodules= thin receive-pack= exec= "
     "u,set-upstream progress prune verify follow-tags signed=? atomic o,push-option= 4,ipv4 "
     "6,ipv6",
     git_push},
    {"send-pack",
     "v,verbose q,quiet receive-pack= exec= remote= all n,dry-run mirror f,force signed=? "
     "push-option= progress thin atomic stateless-rpc stdin helper-status force-with-lease=? "
     "force-if-includes",
     git_push},
    {"http-push", "all dry-run force verbose d,delete D", git_push},
    {"commit",
     "q,quiet v,verbose F,file= author= date= m,message= c,reedit-message= C,reuse-message= fixup= "
     "squash= reset-author trailer= s,signoff t,template= e,edit cleanup= status S,gpg-sign=? "
     "a,all i,include interactive p,patch o,only n verify dry-run short branch ahead-behind "
     "porcelain long z,null amend post-rewrite u,untracked-files=? pathspec-from-file= "
     "pathspec-file-nul allow-empty allow-empty-message U,unified= inter-hunk-context=",
     git_commit},
    {"add stage",
     "n,dry-run v,verbose i,interactive p,patch e,edit f,force u,update renormalize "
     "N,intent-to-add A,all ignore-removal refresh ignore-errors ignore-missing sparse chmod= "
     "warn-embedded-repo pathspec-from-file= pathspec-file-nul auto-advance resolved U,unified= "
     "inter-hunk-context=",
     git_add},
    {"reset",
     "q,quiet refresh mixed soft hard merge keep recurse-submodules=? p,patch N,intent-to-add "
     "pathspec-from-file= pathspec-file-nul auto-advance U,unified= inter-hunk-context=",
     git_reset},
    {"merge",
     "n stat summary compact-summary log=? squash commit e,edit cleanup= ff ff-only "
     "rerere-autoupdate verify-signatures s,strategy= X,strategy-option= m,message= F,file= "
     "into-name= v,verbose q,quiet abort quit continue allow-unrelated-histories progress "
     "S,gpg-sign=? autostash overwrite-ignore signoff verify",
     git_merge},
    {"rebase",
     "onto= keep-base verify q,quiet v,verbose n stat trailer= signoff "
     "committer-date-is-author-date reset-author-date ignore-date C= ignore-whitespace whitespace= "
     "f,force-rebase ff continue skip abort quit edit-todo show-current-patch apply m,merge "
     "i,interactive p,preserve-merges rerere-autoupdate empty= k,keep-empty autosquash update-refs "
     "S,gpg-sign=? autostash x,exec= allow-empty-message r,rebase-merges=? fork-point s,strategy= "
     "X,strategy-option= root reschedule-failed-exec reapply-cherry-picks",
     git_rebase},
    {"commit-tree", "p= m= F= S,gpg-sign=?", git_commit_tree},
    {"remote", "v,verbose t,track= m,master= f,fetch tags mirror=? push add delete", git_remote},
    {"config",
     "f,file= blob= t,type= default= comment= value= url= get get-all get-regexp get-urlmatch "
     "unset unset-all remove-section rename-section l,list e,edit add replace-all",
     git_config, Dialect::gnu},
    {"clone",
     "c,config= u,upload-pack= o,origin= b,branch= depth= filter= j,jobs= reference= template= "
     "mirror bare reference-if-able= separate-git-dir= shallow-since= shallow-exclude= "
     "server-option= bundle-uri= ref-format= revision=",
     git_clone, Dialect::gnu},
    {"submodule submodule--helper", "h,help", git_submodule, Dialect::leading},
    {"bisect bisect--helper", "h,help", git_bisect, Dialect::leading},
    {"for-each-repo", "config=", git_for_each_repo, Dialect::leading},
    {"subtree", "P,prefix= m,message= b,branch= onto= annotate=", git_subtree, Dialect::gnu},
    {"fetch pull ls-remote fetch-pack",
     "upload-pack= exec= all m,multiple depth= deepen= shallow-since= shallow-exclude= j,jobs= "
     "refmap= o,server-option= negotiation-tip= negotiation-restrict= negotiation-include= filter= "
     "s,strategy= X,strategy-option= cleanup= sort= get-url",
     git_fetch, Dialect::gnu},
    {"archive", "exec= o,output= remote=", git_archive, Dialect::gnu},
    {"difftool", "x,extcmd= t,tool=", start_option_programs, Dialect::gnu},
    {"grep", "O,open-files-in-pager=? e= f=", start_option_programs, Dialect::gnu},
    {"filter-branch",
     "setup= env-filter= tree-filter= index-filter= parent-filter= msg-filter= commit-filter= "
     "tag-name-filter= d=",
     git_rewrite, Dialect::gnu},
    {"history replay", "", git_rewrite, Dialect::gnu},
    {"cherry-pick", "m,mainline= strategy= X,strategy-option= cleanup= empty= S,gpg-sign=?",
     git_cherry_pick, Dialect::gnu},
    {"credential", "file= socket= timeout=", git_credential},
    {"clean", "", note_changed_paths, Dialect::gnu},
    {"am apply", "", git_apply, Dialect::gnu},
    {"stash", "m,message=", git_stash, Dialect::gnu},
    {"mv", "", git_mv, Dialect::gnu},
    {"rm", "n,dry-run", git_rm, Dialect::gnu},
    {"restore", "s,source= S,staged", git_restore, Dialect::gnu},
    {"checkout", "b= B= orphan= t,track=? d,detach p,patch", git_checkout, Dialect::gnu},
    {"switch", "c,create= C,force-create= orphan= t,track=? d,detach f,force", git_switch,
     Dialect::gnu},
    {"init", "b,initial-branch=", git_init, Dialect::gnu},
    {"worktree", "b= B= reason= d,detach", git_worktree, Dialect::gnu},
    {"branch", "m,move c,copy f,force q,quiet t,track=? u,set-upstream-to=", git_branch,
     Dialect::gnu},
    {"tag",
     "l,list d,delete v,verify a,annotate s,sign u,local-user= m,message= F,file= trailer= "
     "cleanup= sort= format=",
     git_tag, Dialect::gnu},
    {"update-ref", "m=", git_update_ref, Dialect::gnu},
    {"symbolic-ref", "m=", git_symbolic_ref, Dialect::gnu},
    {"rev-parse", "", git_rev_parse, Dialect::gnu},
});

}  // namespace

void start_option_programs(const GitCall& call) {
  constexpr std::string_view names =
      "upload-pack receive-pack exec extcmd open-files-in-pager setup env-filter tree-filter "
      "index-filter parent-filter msg-filter commit-filter tag-name-filter";
  for (const Option& option : call.arguments.options) {
    if (option.value && is_among(option.name, names)) call.classifier.start_shell(*option.value);
  }
}

void note_changed_paths(const GitCall& call) {
  if (call.arguments.has("cached") || call.arguments.has("staged")) return;
  for (const Field& path : call.arguments.operands)
    call.classifier.note_write(path, PathAccess::name);
}

std::span<const GitCommand> git_commands() { return commands; }

bool is_git_command(std::string_view name) {
  // This lists only commands that every recent git has, since an older git treats a newer name as
  // an alias. An omission costs only a lookup in the configuration.
  constexpr std::string_view others =
      "status log diff show blame revert annotate bundle cat-file check-attr check-ignore "
      "check-ref-format cherry commit-graph count-objects describe diff-files diff-index diff-tree "
      "fast-export fast-import for-each-ref format-patch fsck gc hash-object help ls-files ls-tree "
      "merge-base merge-file merge-tree mktree name-rev notes pack-refs prune range-diff read-tree "
      "reflog repack replace rerere rev-list shortlog show-branch show-ref sparse-checkout "
      "update-index var verify-commit verify-tag version write-tree";
  if (is_among(name, "history replay")) return false;
  return is_among(name, others) || std::ranges::any_of(commands, [&](const GitCommand& one) {
           return is_among(name, one.names);
         });
}

}  // namespace hubward::guard::programs
