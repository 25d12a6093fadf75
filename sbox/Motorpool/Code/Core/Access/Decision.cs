namespace Motorpool;

/// <summary>A level satisfies itself and those before it.</summary>
public enum Level { Use, Passenger, Drive }

public enum Reason
{
    /// <summary>
    /// Motorpool has never been reached, so nothing is known. The game may fall back on its own rule.
    /// </summary>
    NoCopy,
    UnknownVehicle,
    Impounded,
    NoGrant,
    Expired,
    TooLow,
    Owner,
    OwningGroup,
    Grant,
    GroupGrant,
}

/// <summary>Whether a character may use a vehicle, and why. It converts to bool.</summary>
/// <param name="Grant">The grant that decided, or that came closest.</param>
public readonly record struct Decision(Reason Reason, Level? HeldLevel = null, Grant? Grant = null)
{
    public bool Allowed => Reason is Reason.Owner or Reason.OwningGroup or Reason.Grant or Reason.GroupGrant;

    /// <summary>The reason, for the player.</summary>
    public string Sentence => Reason switch
    {
        Reason.Owner => "You own this vehicle.",
        Reason.OwningGroup => "Your group owns this vehicle.",
        Reason.Grant => "You have a key.",
        Reason.GroupGrant => "Your group has a key.",
        Reason.TooLow =>
            HeldLevel == Level.Passenger ? "Your key is for the passenger seat." : "Your key opens no seat.",
        Reason.Expired => "Your key has run out.",
        Reason.NoGrant => "You have no key.",
        Reason.Impounded => "This vehicle is impounded.",
        Reason.UnknownVehicle => "This vehicle is not registered.",
        _ => "The vehicle records are not available yet.",
    };

    public static implicit operator bool(Decision decision) => decision.Allowed;
}
