namespace Motorpool;

/// <summary>The body of POST reports, kept within Motorpool's limits.</summary>
internal sealed record Report(
    string BootId,
    long Sequence,
    Occupancy Occupancy,
    Acknowledgement[] Acknowledgements,
    ReportedCall[] Calls)
{
    const int MaxBytes = 512 * 1024;
    const int MaxCharacters = 512;
    const int MaxVehicles = 1024;
    const int MaxNameLength = 200;

    public Request ToRequest()
    {
        var characters = Occupancy.Characters.DistinctBy(character => character.Id)
            .OrderByDescending(character => character.Connected)
            .Take(MaxCharacters)
            .Select(Fit)
            .ToArray();

        // Where some must be left out, it is the empty ones.
        var parents = characters.Select(character => character.Pawn?.Parent).ToHashSet();
        bool IsOccupied(VehicleState vehicle) =>
            (vehicle.Driver ?? vehicle.Passenger) is not null || parents.Contains(vehicle.Id);
        var vehicles = Occupancy.Vehicles.DistinctBy(vehicle => vehicle.Id).OrderByDescending(IsOccupied).ToArray();

        for (var count = Math.Min(vehicles.Length, MaxVehicles); ; count = count * 3 / 4)
        {
            // The serializer escapes all but ASCII, so a character is a byte.
            var json = Write(characters, vehicles.Take(count));
            if (json.Length <= MaxBytes || count == 0) return new("POST", "reports", json);
        }
    }

    /// <summary>A time that Motorpool would refuse becomes "cannot tell".</summary>
    public static double? Seconds(double? time) => time is >= 0 and <= 1e12 ? time : null;

    static CharacterState Fit(CharacterState character) => character with
    {
        Name = character.Name is null ? null : Wire.Fit(character.Name, MaxNameLength),
        StateSince = Seconds(character.StateSince),
    };

    string Write(CharacterState[] characters, IEnumerable<VehicleState> vehicles) => Wire.Write(new
    {
        BootId,
        Sequence,
        Supports = Commands.Kinds,
        Acknowledgements,
        Calls,
        Time = Seconds(Occupancy.Time),
        Occupancy.Settings,
        characters,
        vehicles,
    });
}
