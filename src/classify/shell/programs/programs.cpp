#include "classify/shell/programs/programs.hpp"

#include <array>

namespace hubward::guard::programs {
namespace {

struct HandlerEntry {
  std::string_view names;
  Handler handler;
};

constexpr auto handlers = std::to_array<HandlerEntry>({
    {"git git.exe", git},
    {"hub", hub},
    {"curl", curl},
    {"http https xh xhs", httpie},
    {"wget", wget},
    {"gh gh.exe", gh},
    {"hubward", hubward},
    {"sh bash rbash dash ash zsh ksh mksh yash fish csh tcsh", shell},
    {"env", env},
    {"xargs", xargs},
    {"parallel", parallel},
    {"find", find},
    {"cat", cat},
    {"tee sponge", tee},
    {"grep egrep fgrep rg ag ack", grep},
    {"printenv", printenv},
    {"basename dirname realpath readlink mktemp", path_tool},
    {"ps", ps},
    {"awk base32 base64 basenc bat batcat bzcat cmp column comm cut diff expand fmt fold gawk hd "
     "head hexdump join jq less more nl od paste pr rev sed sort strings tac tail tr unexpand uniq "
     "xxd xzcat yq zcat",
     filter},
    {"cksum date df du file ls lsof md5sum seq sha1sum sha256sum shasum sleep stat tree wc",
     metadata_tool},
    {"dd iconv openssl shuf sdiff pandoc gzip xz bzip2 zstd", convert_tool},
    {"tar gtar bsdtar zip 7z scp patch", archive_tool},
    {"python python3 perl ruby", script_language},
    {"mkdir", mkdir},
    {"cp install ln mv rsync", copy_tool},
    {"chattr chgrp chmod chown rm rmdir setfacl shred touch trash truncate unlink", modify_tool},
});

}  // namespace

Handler find_handler(std::string_view name) {
  for (const HandlerEntry& entry : handlers) {
    if (is_among(name, entry.names)) return entry.handler;
  }
  if (name.starts_with("git-")) return git;
  return is_wrapper(name) ? wrapper : nullptr;
}

}  // namespace hubward::guard::programs
