namespace Motorpool;

/// <summary>A position, a scale, or pitch, yaw and roll. The engine's Vector3 and Angles convert to it.</summary>
[JsonConverter(typeof(PointConverter))]
public readonly partial record struct Point(float X, float Y, float Z)
{
    internal Point Raised(float height) => this with { Z = Z + height };

    internal float DistanceTo(Point other)
    {
        var (x, y, z) = (X - other.X, Y - other.Y, Z - other.Z);
        return MathF.Sqrt(x * x + y * y + z * z);
    }
}

internal sealed class PointConverter : JsonConverter<Point>
{
    const float MaxCoordinate = 1_000_000;

    public override Point Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        JsonSerializer.Deserialize<float[]>(ref reader, options) is [var x, var y, var z]
            ? new(x, y, z)
            : throw new JsonException("A point has three numbers.");

    public override void Write(Utf8JsonWriter writer, Point point, JsonSerializerOptions options)
    {
        writer.WriteStartArray();
        writer.WriteNumberValue(InRange(point.X));
        writer.WriteNumberValue(InRange(point.Y));
        writer.WriteNumberValue(InRange(point.Z));
        writer.WriteEndArray();
    }

    // JSON has no NaN. Motorpool takes the edge of its range for an impossible position.
    static float InRange(float value) =>
        float.IsNaN(value) ? -MaxCoordinate : Math.Clamp(value, -MaxCoordinate, MaxCoordinate);
}
