package dev.cloudloom.editor.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import javafx.geometry.Point2D;
import javafx.geometry.Point3D;
import org.junit.jupiter.api.Test;

class OrbitCameraTest {
  private static final OrbitCamera START =
      new OrbitCamera(new Point3D(0, 2, 0), new Point3D(3, 6, -10), 60, new Point3D(0.5, 0.8, 0.2));

  @Test
  void orbitingKeepsTheTargetAndItsDistanceAndNeverGoesOverThePole() {
    OrbitCamera moved = START.orbit(0.7, 50);
    assertThat(moved.target()).isEqualTo(START.target());
    assertThat(moved.camera().distance(moved.target()))
        .isCloseTo(START.camera().distance(START.target()), within(1e-9));
    assertThat(moved.camera().getY()).isGreaterThan(moved.target().getY() + 10);
  }

  @Test
  void theSunGoesWhereItIsDragged() {
    var at = new Point2D(0.4, -0.3);
    assertThat(START.withSunOnScreen(at).sunOnScreen().orElseThrow().distance(at)).isLessThan(1e-9);
    assertThat(START.withSunOnDial(at).sunOnDial().distance(at)).isLessThan(1e-9);
    assertThat(START.withSunOnDial(new Point2D(0, OrbitCamera.HORIZON)).sunOnScreen())
        .as("behind")
        .isEmpty();
    assertThat(START.withSunOnDial(new Point2D(OrbitCamera.HORIZON, 0)).sun().getY())
        .isCloseTo(0, within(1e-9));
  }

  @Test
  void theSkyFollowsAPointerThatLooksAround() {
    Point2D sun = START.withSunOnScreen(Point2D.ZERO).turn(0.1, 0.05).sunOnScreen().orElseThrow();
    assertThat(sun.distance(0.1, 0.05)).isLessThan(0.01);
  }
}
