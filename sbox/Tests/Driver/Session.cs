using System.Diagnostics;
using System.Reflection;
using Applejack.Vehicles;
using Motorpool;
using Sandbox;
using Sandbox.Diagnostics;

namespace Driver;

/// <summary>What a test can ask of the game.</summary>
sealed class Session
{
    static readonly MemberInfo[] ConsoleMembers =
        [.. typeof(ConsoleCommands).GetMembers().Where(member => AttributeOf(member) is not null)];

    readonly Scene _scene = Scene.Active = new();
    readonly MotorpoolSystem _system;
    readonly TestGame _game;
    readonly Bank _bank;
    readonly Chat _chat = new();
    readonly List<Receipt> _settled = [];
    Dealership? _dealership;
    TimeSpan _inFrames;

    public Session(string dataFolder)
    {
        FileSystem.Data = new(dataFolder);
        (_system, _game, _bank) = (new(_scene), new(_scene), new());
    }

    Link Link => _system.Link!;

    public void Frame()
    {
        var start = Stopwatch.GetTimestamp();
        _scene.Update();
        _inFrames += Stopwatch.GetElapsedTime(start);
    }

    public void EndScene() => _system.Dispose();

    public void Connect()
    {
        _system.Connect(_game).Settled += _settled.Add;
        _dealership = new(Link, _bank);
        StuckCommand.Bind(Link, _chat);
    }

    public void BecomeClient() => Networking.IsHost = false;

    public void FillDisk(bool isFull) => FileSystem.Data.IsFull = isFull;

    public void Arrange(World world) => _game.Arrange(world);

    public void Set(string name, string value) => ((PropertyInfo)ConsoleMember(name)).SetValue(null, value);

    public string FlagsOf(string name) => AttributeOf(ConsoleMember(name))!.Flags.ToString();

    /// <summary>Returns what the console command printed, which is kept out of the log.</summary>
    public string Run(string name)
    {
        ((MethodInfo)ConsoleMember(name)).Invoke(null, null);
        var printed = Logger.Lines[^1];
        Logger.Lines.RemoveAt(Logger.Lines.Count - 1);
        return printed;
    }

    public List<string> Log() => Logger.Lines;

    public List<object> Calls() => _game.Calls;

    public List<Receipt> Settled() => _settled;

    public bool IsOnline() => Link.IsOnline;

    public Decision CanUse(string characterId, string vehicleId, Level level) =>
        Link.CanUse(characterId, vehicleId, level);

    public FleetVehicle? Vehicle(string id) => Link.Fleet.Vehicles.GetValueOrDefault(id);

    public Receipt Record(Change change) => Link.Record(change);

    public Receipt? ReceiptOf(string id) => Link.ReceiptOf(id);

    public string? Buy(string buyerId, string vehicleId, Owner seller, decimal price) =>
        _dealership!.Buy(buyerId, vehicleId, seller, price);

    public IEnumerable<Bank.Payment> Payments() => _bank.Payments.Values;

    public void Stuck(string characterId, string words) => _chat.Type(characterId, "stuck", words);

    public IEnumerable<string> ToldTo(string characterId) => _chat.ToldTo(characterId);

    public void SetCallCooldown(double seconds) => Link.CallCooldown = TimeSpan.FromSeconds(seconds);

    public Decision[] Decide(FeedPage[] pages, Question[] questions)
    {
        var fleet = pages.Aggregate(Fleet.Unknown, (before, page) => before.With(page));
        return [.. questions.Select(asked => fleet.Decide(asked.CharacterId, asked.VehicleId, asked.Level, asked.At))];
    }

    public Point ToWorld(VehicleState vehicle, Point local) => vehicle.ToWorld(local);

    public IEnumerable<string> References() => Driver.References.Of(typeof(Link).Assembly);

    /// <summary>What the library has taken of the game's thread so far.</summary>
    public double MillisecondsInFrames() => _inFrames.TotalMilliseconds;

    public object MeasureCanUse(string[] characterIds, string[] vehicleIds, int calls)
    {
        var (link, allowed) = (Link, 0);
        var (bytes, start) = (GC.GetAllocatedBytesForCurrentThread(), Stopwatch.GetTimestamp());
        for (var call = 0; call < calls; call++)
        {
            if (link.CanUse(characterIds[call % characterIds.Length], vehicleIds[call / 7 % vehicleIds.Length], Level.Drive))
                allowed++;
        }
        var nanoseconds = Stopwatch.GetElapsedTime(start).TotalNanoseconds / calls;
        bytes = GC.GetAllocatedBytesForCurrentThread() - bytes;
        return new { nanoseconds, bytes, allowed };
    }

    static ConVarAttribute? AttributeOf(MemberInfo member) => member.GetCustomAttribute<ConVarAttribute>();

    static MemberInfo ConsoleMember(string name) => ConsoleMembers.Single(member => AttributeOf(member)!.Name == name);

    public sealed record Question(string CharacterId, string VehicleId, Level Level, DateTimeOffset At);
}
