using System.Collections.Immutable;

namespace Sandbox;

internal sealed record Solid(Vector3 Min, Vector3 Max, GameObject Owner);

public struct SceneTraceResult
{
    public bool Hit;
    public bool StartedSolid;
    public Vector3 EndPosition;
    public Vector3 Normal;
}

/// <summary>Rays, and upright capsules at rest, among boxes that lie along the axes.</summary>
public struct SceneTrace
{
    ImmutableList<Solid> _solids;
    Vector3 _from, _to;
    Capsule? _capsule;

    internal SceneTrace(Scene scene) => _solids = [.. scene.Solids];

    public SceneTrace Ray(in Vector3 from, in Vector3 to) => this with { _from = from, _to = to };

    public SceneTrace Capsule(Capsule capsule, in Vector3 from, in Vector3 to) =>
        Ray(from, to) with { _capsule = capsule };

    public readonly SceneTrace IgnoreGameObjectHierarchy(GameObject obj) =>
        this with { _solids = _solids.RemoveAll(solid => solid.Owner == obj) };

    public readonly SceneTraceResult Run()
    {
        if (_capsule is null)
            return _solids.Select(Enter).Where(entry => entry.Result.Hit).OrderBy(entry => entry.Fraction).FirstOrDefault().Result;
        var overlaps = _solids.Any(Overlaps);
        return new() { Hit = overlaps, StartedSolid = overlaps };
    }

    readonly bool Overlaps(Solid solid)
    {
        var (capsule, squared) = (_capsule.Value, 0f);
        for (var axis = 0; axis < 3; axis++)
        {
            var (low, high) = (_from[axis] + capsule.CenterA[axis], _from[axis] + capsule.CenterB[axis]);
            squared += MathF.Pow(Math.Max(0, Math.Max(solid.Min[axis] - high, low - solid.Max[axis])), 2);
        }
        return squared <= capsule.Radius * capsule.Radius;
    }

    readonly (float Fraction, SceneTraceResult Result) Enter(Solid solid)
    {
        var (enter, leave, normal) = (0f, 1f, new float[3]);
        for (var axis = 0; axis < 3; axis++)
        {
            var length = _to[axis] - _from[axis];
            var (a, b) = ((solid.Min[axis] - _from[axis]) / length, (solid.Max[axis] - _from[axis]) / length);
            if (Math.Min(a, b) > enter)
            {
                (enter, normal) = (Math.Min(a, b), new float[3]);
                normal[axis] = -Math.Sign(length);
            }
            leave = Math.Min(leave, Math.Max(a, b));
        }
        return (enter, new()
        {
            Hit = enter <= leave,
            StartedSolid = enter == 0,
            EndPosition = new(Along(0, enter), Along(1, enter), Along(2, enter)),
            Normal = new(normal[0], normal[1], normal[2]),
        });
    }

    readonly float Along(int axis, float fraction) => _from[axis] + (_to[axis] - _from[axis]) * fraction;
}
