namespace Sandbox;

public class GameObject
{
    public GameObject Parent { get; set; }

    public void SetParent(GameObject value, bool keepWorldPosition = true) => Parent = value;

    public T GetComponent<T>(bool includeDisabled = false) => default;
}

public abstract class Component
{
    public GameObject GameObject { get; } = new();
    public bool IsValid => GameObject is not null;
    public Vector3 WorldPosition { get; set; }
    public Rotation WorldRotation { get; set; }
    public Vector3 WorldScale { get; set; }
}

public class Scene : GameObject
{
    internal static Scene Active { get; set; }

    internal List<GameObjectSystem> Systems { get; } = [];
    internal List<Solid> Solids { get; set; } = [];
    internal Action Update { get; set; }

    public SceneTrace Trace => new(this);
}

public abstract class GameObjectSystem : IDisposable
{
    public GameObjectSystem(Scene scene)
    {
        Scene = scene;
        scene.Systems.Add(this);
    }

    public enum Stage { StartUpdate, UpdateBones, PhysicsStep, Interpolation, FinishUpdate }

    public Scene Scene { get; private set; }

    public virtual void Dispose()
    {
        Scene.Update = null;
        Scene = null;
    }

    protected void Listen(Stage stage, int order, Action function, string debugName) => Scene.Update += function;
}

public abstract class GameObjectSystem<T> : GameObjectSystem where T : GameObjectSystem
{
    protected GameObjectSystem(Scene scene) : base(scene) { }

    public static T Current => Get(Scene.Active);

    public static T Get(Scene scene) => scene?.Systems.OfType<T>().FirstOrDefault();
}
