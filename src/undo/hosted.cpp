#include "undo/hosted.hpp"

namespace hubward::undo {

Result<Review> preview_hosted(const decide::Deed& /*deed*/, const github::Api& /*github*/) {
  return fail(Fault::failed, "no tool declares an inverse");
}

Result<Review> take_back_hosted(const decide::Deed& deed, const github::Api& github) {
  return preview_hosted(deed, github);
}

}  // namespace hubward::undo
