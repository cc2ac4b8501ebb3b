#include "frontends/setup/gh_download/release.hpp"

#include "support/testing.hpp"

namespace hubward::gh_download {
namespace {

TEST(GhRelease, NamesTheArchiveForEachPlatform) {
  const auto archive = [](std::string_view system, std::string_view machine) {
    return Release{"2.60.1", ok(Platform::of(system, machine))}.archive();
  };
  EXPECT_EQ(archive("Linux", "x86_64"), "gh_2.60.1_linux_amd64.tar.gz");
  EXPECT_EQ(archive("Linux", "aarch64"), "gh_2.60.1_linux_arm64.tar.gz");
  EXPECT_EQ(archive("Linux", "armv7l"), "gh_2.60.1_linux_armv6.tar.gz");
  EXPECT_EQ(archive("Linux", "i686"), "gh_2.60.1_linux_386.tar.gz");
  EXPECT_EQ(archive("Darwin", "arm64"), "gh_2.60.1_macOS_arm64.zip");
}

TEST(GhRelease, GuessesNoPlatform) {
  EXPECT_EQ(error_of(Platform::of("Linux", "riscv64")).cause,
            "gh has no release for Linux on riscv64");
  EXPECT_FALSE(Platform::of("Linux", "x86"));
  EXPECT_FALSE(Platform::of("FreeBSD", "x86_64"));
}

}  // namespace
}  // namespace hubward::gh_download
