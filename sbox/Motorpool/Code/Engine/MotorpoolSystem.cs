using Sandbox;

namespace Motorpool;

/// <summary>Runs the link for as long as its scene lives. It does nothing until the game connects.</summary>
public sealed class MotorpoolSystem : GameObjectSystem<MotorpoolSystem>
{
    public MotorpoolSystem(Scene scene) : base(scene) => Listen(Stage.FinishUpdate, 0, () => Link?.Tick(), "Motorpool");

    /// <summary>Null on a client, and until <see cref="Connect"/>.</summary>
    public Link? Link { get; private set; }

    /// <summary>Loads the local copy and the outbox, and starts the link. Call it on the host only.</summary>
    /// <param name="folder">Under FileSystem.Data. Servers that share an installation each need their own.</param>
    public Link Connect(IMotorpoolGame game, string folder = "motorpool")
    {
        if (!Networking.IsHost) throw new InvalidOperationException("Only the host connects to Motorpool.");
        Link?.Close();
        return Link = new(new EnginePlatform(new DataFolder(folder)), game, new SceneWorld(Scene, game));
    }

    public override void Dispose()
    {
        Link?.Close();
        Link = null;
        base.Dispose();
    }
}
