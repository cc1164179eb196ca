/** This graph does not read `scene_distance`. */
function depthOfScene() {
  return null;
}
