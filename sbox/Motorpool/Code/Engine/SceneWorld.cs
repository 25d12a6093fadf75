using Sandbox;

namespace Motorpool;

internal sealed class SceneWorld(Scene scene, IMotorpoolGame game) : IWorld
{
    public (Point Position, Point Normal)? FindSurface(string characterId, Point from, Point to)
    {
        var result = TraceFor(characterId).Ray(from, to).Run();
        return result.Hit && !result.StartedSolid ? (result.EndPosition, result.Normal) : null;
    }

    public bool IsCapsuleClear(string characterId, Point bottom, Point top, float radius)
    {
        // The capsule's ends are relative to where the trace starts.
        var capsule = new Capsule(default, new Vector3(top.X - bottom.X, top.Y - bottom.Y, top.Z - bottom.Z), radius);
        return IsClear(TraceFor(characterId).Capsule(capsule, bottom, bottom));
    }

    public bool IsLineClear(string characterId, string vehicleId, Point from, Point to) =>
        IsClear(Ignoring(TraceFor(characterId), game.FindVehicle(vehicleId)).Ray(from, to));

    SceneTrace TraceFor(string characterId) => Ignoring(scene.Trace, game.FindPawn(characterId));

    static SceneTrace Ignoring(SceneTrace trace, GameObject? root) =>
        root is null ? trace : trace.IgnoreGameObjectHierarchy(root);

    static bool IsClear(SceneTrace trace) => trace.Run() is { Hit: false, StartedSolid: false };
}
