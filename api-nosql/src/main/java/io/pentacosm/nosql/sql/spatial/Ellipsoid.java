package io.pentacosm.nosql.sql.spatial;

import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.math.Vector3D;

/** The WGS 84 ellipsoid, and its correspondence to the unit sphere that it becomes when stretched along its axis. */
final class Ellipsoid {
    private static final double EQUATORIAL_RADIUS = 6_378_137;
    private static final double AXIS_RATIO = 1 - 1 / 298.257223563;
    private static final double ECCENTRICITY_SQUARED = 1 - AXIS_RATIO * AXIS_RATIO;

    /** In square metres. */
    static final double AREA = 4 * Math.PI * zone(1);

    private Ellipsoid() {}

    static Vector3D onSphere(Coordinate position) {
        double longitude = Math.toRadians(position.x);
        double latitude = Math.toRadians(position.y);
        double fromAxis = Math.cos(latitude);
        return new Vector3D(
                        fromAxis * Math.cos(longitude), fromAxis * Math.sin(longitude), AXIS_RATIO * Math.sin(latitude))
                .normalize();
    }

    static Coordinate fromSphere(Vector3D point) {
        double latitude = Math.atan2(point.getZ(), AXIS_RATIO * Math.hypot(point.getX(), point.getY()));
        return new Coordinate(Math.toDegrees(Math.atan2(point.getY(), point.getX())), Math.toDegrees(latitude));
    }

    /** The metres on the ellipsoid for each radian moved on the sphere in a direction. */
    static double stretch(Vector3D direction) {
        return EQUATORIAL_RADIUS * Math.sqrt(1 - ECCENTRICITY_SQUARED * direction.getZ() * direction.getZ());
    }

    static double areaToTheLeft(Coordinate[] ring) {
        double area = Arc.along(ring).stream().mapToDouble(Arc::areaToTheNorth).sum();
        return area < 0 ? area + AREA : area;
    }

    /** The area north of a height on the sphere, for each radian of longitude, over its distance from the axis squared. */
    static double capDensity(double height) {
        // At the pole itself the quotient is 0 / 0, and a height just below gives its limit.
        double belowPole = Math.min(height, 1 - 1e-9);
        return (zone(1) - zone(belowPole)) / (1 - belowPole * belowPole);
    }

    /** The area between the equator and a height on the sphere, for each radian of longitude. */
    private static double zone(double height) {
        double slope = Math.sqrt(ECCENTRICITY_SQUARED) / AXIS_RATIO;
        double scaled = slope * height;
        double root = Math.sqrt(1 + scaled * scaled);
        double inverseSinh = Math.log1p(scaled + scaled * scaled / (1 + root));
        return EQUATORIAL_RADIUS * EQUATORIAL_RADIUS * AXIS_RATIO * (height * root + inverseSinh / slope) / 2;
    }
}
