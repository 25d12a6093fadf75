// What the examples assume of the game, so that they compile.
using Sandbox;

namespace Applejack.Vehicles;

public sealed record CharacterId(string Value);

public sealed record OwnableId(string Value);

public sealed record Character(CharacterId Id, string Name, ulong SteamId, PawnComponent? Pawn);

public sealed record VehicleRecord(OwnableId Id, string Plate, string ModelName, CharacterId? Owner);

public sealed record VehicleOccupancy(CharacterId? Driver, CharacterId? Passenger);

public enum VehicleSeat { Driver, Passenger }

public abstract class PawnComponent : Component
{
    public bool IsInVehicle { get; set; }

    public abstract void Teleport(Vector3 position);
}

public abstract class VehicleComponent : Component
{
    public abstract OwnableId Id { get; }
    public Vector3 DriverSeatOffset { get; set; }
    public Vector3 PassengerSeatOffset { get; set; }
    public Vector3 ExitOffset { get; set; }
}

public interface IVehicleService
{
    IEnumerable<VehicleRecord> Registered { get; }
    IEnumerable<VehicleComponent> Spawned { get; }
    VehicleComponent? Find(OwnableId id);
    VehicleOccupancy OccupancyOf(OwnableId id);
    void Vacate(OwnableId id, VehicleSeat seat);
}

public interface ICharacterService
{
    IEnumerable<Character> All { get; }
    IEnumerable<Character> Connected { get; }
    Vector3 SpawnPoint { get; }
    Character? Find(CharacterId id);
    PawnComponent EnsurePawn(CharacterId id);
}

public interface IChat
{
    void AddCommand(string name, Action<CharacterId, string> run);
    void Tell(CharacterId character, string text);
}

public interface IBank
{
    IReadOnlyCollection<string> HeldSales { get; }
    bool TryHold(string saleId, string buyerId, string? sellerId, decimal price);
    void PaySeller(string saleId);
    void Refund(string saleId);
}
