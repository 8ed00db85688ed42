package io.pentacosm.nosql.sql.spatial;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.math.Vector3D;

/**
 * The shorter arc between two positions, in the plane through them and the earth's centre. Squashing the ellipsoid
 * into a unit sphere keeps that plane a plane, so the arc is worked out there, as part of a great circle.
 */
final class Arc {
    private final Coordinate from;
    private final Coordinate to;
    private final Vector3D start;

    /** The direction in which the arc leaves its start. */
    private final Vector3D heading;

    private final double angle;

    Arc(Coordinate from, Coordinate to) {
        this.from = from;
        this.to = to;
        start = Ellipsoid.onSphere(from);
        Vector3D end = Ellipsoid.onSphere(to);
        // Starting from the chord keeps the digits that a short arc would lose in a difference of near-equal products.
        Vector3D chord = end.subtract(start);
        Vector3D across = combine(chord, 1, start, -chord.dot(start));
        heading = across.normalize();
        angle = Math.atan2(across.length(), start.dot(end));
    }

    static List<Arc> along(Coordinate[] positions) {
        return IntStream.range(1, positions.length)
                .mapToObj(index -> new Arc(positions[index - 1], positions[index]))
                .toList();
    }

    Coordinate to() {
        return to;
    }

    /** The degrees of longitude gained. */
    double eastward() {
        return Math.IEEEremainder(to.x - from.x, 360);
    }

    Coordinate at(double fraction) {
        return Ellipsoid.fromSphere(point(fraction * angle));
    }

    Coordinate nearestTo(Coordinate position) {
        Vector3D target = Ellipsoid.onSphere(position);
        double foot = Math.atan2(target.dot(heading), target.dot(start));
        if (foot > 0 && foot < angle) {
            return Ellipsoid.fromSphere(point(foot));
        }
        return target.dot(start) >= target.dot(point(angle)) ? from : to;
    }

    /** In metres. */
    double length() {
        return integrate(turned -> Ellipsoid.stretch(direction(turned)));
    }

    /** The area between the arc and the north pole, positive if the arc runs east. */
    double areaToTheNorth() {
        // Longitude changes at this rate, divided by the square of the distance from the axis.
        double sweep = start.getX() * heading.getY() - start.getY() * heading.getX();
        boolean northern = start.getZ() + point(angle).getZ() >= 0;
        double sign = northern ? 1 : -1;
        // Measuring to the nearer pole keeps the integrand smooth where longitude changes fastest.
        double toNearerPole = sweep
                * integrate(turned -> Ellipsoid.capDensity(sign * point(turned).getZ()));
        return northern ? toNearerPole : Ellipsoid.AREA * eastward() / 360 - toNearerPole;
    }

    private Vector3D point(double turned) {
        return combine(start, Math.cos(turned), heading, Math.sin(turned));
    }

    private Vector3D direction(double turned) {
        return combine(start, -Math.sin(turned), heading, Math.cos(turned));
    }

    /** Three-point Gauss-Legendre quadrature, in pieces short enough to make its error vanish in a double. */
    private double integrate(DoubleUnaryOperator integrand) {
        int pieces = 1 + (int) (angle * 32);
        double width = angle / pieces;
        double offset = width * Math.sqrt(0.15);
        double sum = 0;
        for (int piece = 0; piece < pieces; piece++) {
            double middle = (piece + 0.5) * width;
            sum += 8 * integrand.applyAsDouble(middle)
                    + 5 * (integrand.applyAsDouble(middle - offset) + integrand.applyAsDouble(middle + offset));
        }
        return sum * width / 18;
    }

    private static Vector3D combine(Vector3D first, double firstWeight, Vector3D second, double secondWeight) {
        return new Vector3D(
                first.getX() * firstWeight + second.getX() * secondWeight,
                first.getY() * firstWeight + second.getY() * secondWeight,
                first.getZ() * firstWeight + second.getZ() * secondWeight);
    }
}
