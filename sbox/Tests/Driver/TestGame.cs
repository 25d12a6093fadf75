using Motorpool;
using Sandbox;

namespace Driver;

/// <summary>A game whose world is whatever the test says.</summary>
sealed class TestGame(Scene scene) : IMotorpoolGame
{
    readonly Dictionary<string, GameObject> _objects = [];
    Dictionary<string, CharacterState> _characters = [];
    Dictionary<string, VehicleState> _vehicles = [];
    string? _throws;
    bool _hasOwnRescue;

    /// <summary>What the library has had the game do.</summary>
    public List<object> Calls { get; } = [];

    public Point Spawn => new(-1000, 0, 0);
    public double? GameTime => 100;
    public HandoffDurations? HandoffDurations => new(1, 0.5) { SpawnDuration = 12 };

    public void Arrange(World world)
    {
        _characters =
            world.Characters.ToDictionary(who => who.Id, who => who with { ExitRefusal = RefusalOf(world, who.Id) });
        _vehicles = world.Vehicles.ToDictionary(car => car.Id);
        (_throws, _hasOwnRescue) = (world.Throws, world.HasOwnRescue);
        scene.Solids =
            [.. world.Solids.Select(box => new Solid(box.Min, box.Max, box.Of is null ? null : ObjectOf(box.Of)))];
    }

    // Copies, since a real game builds these anew each time.
    public IEnumerable<CharacterState> Characters() =>
        _characters.Values.Select(who => who with { Pawn = who.Pawn is { } pawn ? pawn with { } : null });

    public IEnumerable<VehicleState> Vehicles() => _vehicles.Values.Select(car => car with { });

    public void ApplyOffsets(string vehicleId, Offsets offsets)
    {
        Note(new { Call = "ApplyOffsets", vehicleId, offsets });
        _vehicles[vehicleId] = _vehicles[vehicleId] with { Offsets = offsets };
    }

    public void FreeSeat(string vehicleId, Seat seat)
    {
        Note(new { Call = "FreeSeat", vehicleId, seat });
        var car = _vehicles[vehicleId];
        _vehicles[vehicleId] = seat == Seat.Driver ? car with { Driver = null } : car with { Passenger = null };
    }

    public void PlaceOnFoot(string characterId, Point position)
    {
        Note(new { Call = "PlaceOnFoot", characterId, position });
        _characters[characterId] = new(characterId, Connected: true, new(position, Parent: null), IsInVehicle: false);
    }

    public bool TryRescue(string characterId)
    {
        if (!_hasOwnRescue) return false;
        FreeSeat("taxi", Seat.Driver);
        PlaceOnFoot(characterId, new(7, 7, 0.25f));
        return true;
    }

    public GameObject? FindPawn(string characterId) => ObjectOf(characterId);

    public GameObject? FindVehicle(string vehicleId) => ObjectOf(vehicleId);

    static ExitRefusal? RefusalOf(World world, string id) => world.ExitRefusals.GetValueOrDefault(id) switch
    {
        "none" => ExitRefusal.None,
        "blocked" => ExitRefusal.Blocked(at: 99),
        _ => null,
    };

    GameObject ObjectOf(string id) => _objects.TryGetValue(id, out var found) ? found : _objects[id] = new();

    void Note(object call)
    {
        Calls.Add(call);
        if (_throws is not null) throw new InvalidOperationException(_throws);
    }
}

sealed record World(
    CharacterState[] Characters,
    VehicleState[] Vehicles,
    Box[] Solids,
    Dictionary<string, string> ExitRefusals,
    string? Throws = null,
    bool HasOwnRescue = false);

sealed record Box(Point Min, Point Max, string? Of = null);
