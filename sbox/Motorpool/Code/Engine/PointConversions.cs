namespace Motorpool;

public readonly partial record struct Point
{
    public static implicit operator Point(Vector3 vector) => new(vector.x, vector.y, vector.z);

    public static implicit operator Point(Angles angles) => new(angles.pitch, angles.yaw, angles.roll);

    public static implicit operator Vector3(Point point) => new(point.X, point.Y, point.Z);
}
