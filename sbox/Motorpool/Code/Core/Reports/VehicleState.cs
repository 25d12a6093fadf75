namespace Motorpool;

public enum Seat { Driver, Passenger }

/// <summary>A vehicle now. Its seats name their holders, also one who has disconnected.</summary>
public sealed record VehicleState(string Id, Point Position, Point Angles, string? Driver, string? Passenger)
{
    public Point? Scale { get; init; }

    /// <summary>The offsets that the game really uses.</summary>
    public Offsets? Offsets { get; init; }

    /// <summary>Whether the game cannot resolve it for now.</summary>
    public bool? Suspended { get; init; }

    /// <summary>Scales, then turns by roll, pitch and yaw, as the engine does.</summary>
    internal Point ToWorld(Point local)
    {
        var scale = Scale ?? new Point(1, 1, 1);
        var (x, y, z) = (local.X * scale.X, local.Y * scale.Y, local.Z * scale.Z);
        (y, z) = Turn(y, z, Angles.Z);
        (z, x) = Turn(z, x, Angles.X);
        (x, y) = Turn(x, y, Angles.Y);
        return new(Position.X + x, Position.Y + y, Position.Z + z);
    }

    static (float, float) Turn(float a, float b, float degrees)
    {
        var (sin, cos) = MathF.SinCos(degrees * MathF.PI / 180);
        return (a * cos - b * sin, a * sin + b * cos);
    }
}
