public struct Vector3(float x, float y, float z)
{
    public float x { readonly get; set; } = x;
    public float y { readonly get; set; } = y;
    public float z { readonly get; set; } = z;

    internal readonly float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;
}

public struct Angles(float pitch, float yaw, float roll)
{
    public float pitch = pitch;
    public float yaw = yaw;
    public float roll = roll;
}

public struct Rotation
{
    public readonly Angles Angles() => default;
}

public struct Capsule(Vector3 a, Vector3 b, float r)
{
    public Vector3 CenterA = a;
    public Vector3 CenterB = b;
    public float Radius = r;
}
