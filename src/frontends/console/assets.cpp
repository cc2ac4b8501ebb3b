#include "frontends/console/assets.hpp"

#include <algorithm>
#include <array>

namespace hubward::console {
namespace {

struct Asset {
  std::string_view path;
  std::string_view content;
};

constexpr auto assets = std::to_array<Asset>({
#include "frontends_console_rows.inc"  // Written by cmake/embed.cmake.
});

std::string media_type_of(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  return path.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

std::optional<http::Response> asset_at(std::string_view path) {
  const auto asset = std::ranges::find(assets, path == "/" ? "/index.html" : path, &Asset::path);
  if (asset == assets.end()) return std::nullopt;
  return http::Response{.headers = {{"Content-Type", media_type_of(asset->path)}},
                        .body = std::string(asset->content)};
}

}  // namespace hubward::console
