#include "protocols/net/address.hpp"

#include "support/testing.hpp"

namespace hubward::net {
namespace {

TEST(PublicAddress, IsAnyOutsideTheSpecialBlocks) {
  for (const char* address :
       {"1.0.0.0", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "172.15.255.255",
        "172.32.0.0", "198.20.0.0", "223.255.255.255", "2001:200::1", "2a00::1"}) {
    EXPECT_TRUE(is_public_address(address)) << address;
  }
}

TEST(PublicAddress, IsNotLocalPrivateOrReserved) {
  for (const char* address :
       {"0.0.0.0", "10.255.255.255", "100.64.0.0", "127.0.0.2", "169.254.0.1", "172.16.0.0",
        "172.31.255.255", "192.168.0.1", "198.19.255.255", "224.0.0.1", "255.255.255.255",
        "::", "::1", "fe80::1", "fd00::1", "ff02::1", "2001:db8::1"}) {
    EXPECT_FALSE(is_public_address(address)) << address;
  }
}

TEST(PublicAddress, EmbedsNoOtherAddress) {
  for (const char* address : {"::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"}) {
    EXPECT_FALSE(is_public_address(address)) << address;
  }
}

TEST(PublicAddress, HasToBeInItsUsualSpelling) {
  for (const char* text :
       {"", "example.test", "1.1", "0x7f.0.0.1", "2130706433", "[2a00::1]", "2a00::1%lo"}) {
    EXPECT_FALSE(is_ip_address(text)) << text;
    EXPECT_FALSE(is_public_address(text)) << text;
  }
}

}  // namespace
}  // namespace hubward::net
