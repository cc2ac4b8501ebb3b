#include "classify/shell/programs/programs.hpp"

#include <array>

namespace hubward::guard::programs {
namespace {

struct Kind {
  std::string_view names;
  Handler handler;
};

constexpr auto kinds = std::to_array<Kind>({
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
    {"basename dirname realpath readlink mktemp", path_part},
    {"ps", ps},
    {"awk base32 base64 basenc bat batcat bzcat cmp column comm cut diff expand "
     "fmt fold gawk hd head hexdump join jq less more nl od paste pr rev sed sort "
     "strings tac tail tr unexpand uniq xxd xzcat yq zcat",
     filter},
    {"cksum date df du file ls lsof md5sum seq sha1sum sha256sum shasum sleep stat tree wc",
     inspector},
    {"dd iconv openssl shuf sdiff pandoc gzip xz bzip2 zstd", converter},
    {"tar gtar bsdtar zip 7z scp patch", packer},
    {"python python3 perl ruby", interpreter},
    {"mkdir", mkdir},
    {"cp install ln mv rsync", copier},
    {"chattr chgrp chmod chown rm rmdir setfacl shred touch trash truncate unlink", remover},
});

}  // namespace

Handler find_handler(std::string_view name) {
  for (const Kind& kind : kinds) {
    if (is_among(name, kind.names)) return kind.handler;
  }
  if (name.starts_with("git-")) return git;
  return is_wrapper(name) ? wrapper : nullptr;
}

}  // namespace hubward::guard::programs
